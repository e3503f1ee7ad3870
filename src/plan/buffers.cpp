#include "buffers.h"

#include <fmt/format.h>

#include "constants.h"

namespace kbench {
namespace {

ElementType scalar_element(DType type) { return {type, static_cast<std::int64_t>(size_of(type))}; }

}  // namespace

std::string element_name(const ElementType& element) {
  return element.own_size ? element.own_name : std::string(cpp_name(element.dtype));
}

std::optional<ElementType> parse_element_type(const std::string& type) {
  if (const auto scalar = parse_cpp_type(type)) return scalar_element(*scalar);
  const std::string stem = type.substr(0, type.size() - 1);
  const auto dtype = stem.ends_with("longlong") ? DType::int64 : parse_cpp_type(stem);
  const auto bytes = literal_value("sizeof(" + type + ")");
  if (!dtype || !bytes || type.ends_with('*')) return std::nullopt;
  return ElementType{*dtype, std::get<std::int64_t>(*bytes)};
}

bool same_kind_and_width(DType a, DType b) {
  if (is_tiny_float(b)) std::swap(a, b);
  if (is_tiny_float(a)) return a == b || b == DType::uint8 || b == DType::int8;
  return is_floating(a) || is_floating(b) ? a == b : size_of(a) == size_of(b);
}

Buffers::Buffers(const KernelFile& file, const Case& which) {
  for (const CaseTensor& input : which.inputs) {
    add({input.name, scalar_element(input.dtype), true, &input});
  }
  for (const CaseTensor& output : which.outputs) {
    if (output.updates) indices_.erase(output.name);
    add({output.name, scalar_element(output.dtype), false, &output});
  }
  for (const Pragma& pragma : file.pragmas) {
    if (const auto* scratch = pragma.as<ScratchPragma>()) {
      add({scratch->name, element_of(*scratch, pragma.where), false, nullptr, scratch});
    }
  }
}

void Buffers::add(PlannedBuffer buffer) {
  indices_.emplace(buffer.name, buffers_.size());
  buffers_.push_back(std::move(buffer));
}

ElementType Buffers::element_of(const ScratchPragma& scratch, const Location& where) const {
  if (const auto* like = std::get_if<DTypeOf>(&scratch.type)) {
    const PlannedBuffer* buffer = find(like->tensor);
    if (buffer == nullptr)
      throw InputError(where, fmt::format("unknown tensor '{}'", like->tensor));
    return buffer->element.own_size ? buffer->element : scalar_element(buffer->element.dtype);
  }
  const auto& type = std::get<std::string>(scratch.type);
  if (const auto element = parse_element_type(type)) return *element;
  return {DType::uint8, 0, type, Expression::parse("sizeof(" + type + ")", where)};
}

std::optional<std::size_t> Buffers::index_of(std::string_view name) const {
  const auto found = indices_.find(name);
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

const PlannedBuffer* Buffers::find(std::string_view name) const {
  const auto index = index_of(name);
  return index ? &buffers_[*index] : nullptr;
}

bool Buffers::is_pointer(const LaunchArgument& argument) const {
  return argument.pointer && (!argument.number || find(argument.pointer->buffer) != nullptr);
}

}  // namespace kbench
