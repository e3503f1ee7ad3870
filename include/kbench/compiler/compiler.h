#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kbench/core/dtype.h"
#include "kbench/core/expression.h"
#include "kbench/core/target.h"
#include "kbench/results/result.h"

namespace kbench {

// A C++ name to look up after the source. An error about it points at `where`.
struct NameQuery {
  std::string name;  // "row_sums<float, 256>" or "tile::kRows".
  Location where;
  bool may_be_absent = false;  // For a plain name that need not be a constant at all.
};

struct CompileRequest {
  // Device code with its quoted includes inlined, #line marks from the first line on, and no kbench
  // pragma left. Includes in angle brackets are still there.
  std::string source;
  Defines defines;
  std::vector<std::string>
      options;  // See options.h. The wave size is the target's, whatever they say.
  std::vector<NameQuery> kernels;    // Distinct.
  std::vector<NameQuery> constants;  // Distinct.
  Target target;
  // The device half of a candidate that has host code, which is written for nvcc or hipcc and may
  // include PyTorch's headers. Its globals may be of any size, since the judge resets them.
  bool has_host_half = false;
  std::vector<NameQuery> globals;            // Those that the host half may write.
  std::vector<std::string> include_folders;  // As KernelFile::include_folders.
};

struct Parameter {
  enum class Kind { scalar, pointer, other };
  Kind kind = Kind::other;
  // A scalar's type (an enum's underlying one), or a pointer's element type, looking through
  // vectors and arrays. Unset for a pointer to void or to any other type.
  std::optional<DType> type;
  bool points_to_void = false;
  std::size_t size = 0;
  std::string spelling;  // For messages: "const float*".
};

struct CompiledKernel {
  std::string symbol;  // What a device finds it by.
  std::vector<Parameter> parameters;
  KernelResources resources;
};

struct CompiledGlobal {
  std::string name;
  std::string symbol;  // What a device finds it by. Empty, with no bytes, if it is const.
  std::size_t bytes = 0;
};

// The start of an expression that subscripts an array, and not just for an address.
struct ElementUse {
  Location where;
  int subscripts = 1;
};

// The same kernels, compiled to trap at an index outside an array's declared size. The real code
// cannot show that: its arrays lie side by side, or in registers, or the compiler has dropped the
// access.
struct CheckedBuild {
  std::string binary;
  std::vector<std::string> symbols;      // One for each kernel.
  std::vector<ElementUse> element_uses;  // A trap anywhere else is no fault.
};

struct CodeObject {
  std::string binary;                   // An ELF file for the target.
  std::vector<CompiledKernel> kernels;  // In the request's order.
  // With a host half: those requested, in order, and then every other writable one.
  std::vector<CompiledGlobal> globals;
  int wave_size = 0;                    // That of the request's target.
  std::optional<CheckedBuild> checked;  // Only for the emulator.
};

struct Compilation {
  std::optional<CodeObject> code;          // Unset if the source is at fault.
  std::map<std::string, Value> constants;  // Without those that are absent.
  std::vector<Diagnostic> diagnostics;     // Holds an error if there is no code.
};

// The source may well be right, but it uses what this device or kbench's headers lack.
class MissingFeature : public MachineError {
 public:
  MissingFeature(Location place, std::string lack)
      : MachineError((place.file.empty() ? "" : to_string(place) + ": ") + lack),
        where(std::move(place)),
        cause(std::move(lack)) {}

  Location where;
  std::string cause;
};

// Compiles in this process, which a broken compiler may crash or hang. Needs no GPU.
// Throws MachineError if the compiler is missing, or fails for a reason other than the source.
Compilation compile(const CompileRequest& request);

struct CompilerInfo {
  bool available = false;
  std::string version;  // "hipRTC 6.3.42134"
  std::string path;
  std::string advice;  // If it is not available: why, and how to get it.
};

CompilerInfo describe_compiler(Platform platform);
// Throws MachineError unless there is a hipRTC that knows this target.
void require_hiprtc_for(const std::string& arch);

// Bytes that change with that compiler and with this executable, for the key of a cache's entry.
const std::string& toolchain_identity(Platform platform);

// A compiler's log about `source`, which has #line marks, as its author should read it.
std::vector<Diagnostic> explain_log(std::string_view log, std::string_view source);

}  // namespace kbench
