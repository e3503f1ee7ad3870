#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/kernel/kernel_file.h"
#include "kbench/task/case.h"

namespace kbench {

struct ElementType {
  DType dtype = DType::fp32;  // Of a vector type, its element.
  std::int64_t bytes = 0;     // Of the whole vector.
  // A type of the file's own is opaque, and only the compiler can tell its size.
  std::string own_name;
  std::optional<Expression> own_size;
};

// As C++ spells it; of a vector type, its element.
std::string element_name(const ElementType& element);

// A scalar type or one of HIP's vectors, such as float4.
std::optional<ElementType> parse_element_type(const std::string& type);

// Signed and unsigned integers of one width, bool among them, are interchangeable in memory.
// Bytes stand for any 8-bit or 4-bit floating-point type.
bool same_kind_and_width(DType a, DType b);

struct PlannedBuffer {
  std::string name;
  ElementType element;
  bool is_input = false;
  const CaseTensor* tensor = nullptr;
  const ScratchPragma* scratch = nullptr;  // If it is no tensor.
};

// A case's inputs and outputs, then the scratch buffers: the order that plans number them in. The
// name of an output in place means the output.
class Buffers {
 public:
  // Throws InputError for a scratch buffer whose type is malformed.
  Buffers(const KernelFile& file, const Case& which);

  [[nodiscard]] std::optional<std::size_t> index_of(std::string_view name) const;
  // Null if there is none.
  [[nodiscard]] const PlannedBuffer* find(std::string_view name) const;
  // Whether the argument is nullptr or points into one of these.
  [[nodiscard]] bool is_pointer(const LaunchArgument& argument) const;
  [[nodiscard]] const std::vector<PlannedBuffer>& all() const { return buffers_; }

 private:
  void add(PlannedBuffer buffer);
  [[nodiscard]] ElementType element_of(const ScratchPragma& scratch, const Location& where) const;

  std::vector<PlannedBuffer> buffers_;
  std::map<std::string, std::size_t, std::less<>> indices_;
};

}  // namespace kbench
