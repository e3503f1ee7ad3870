#include "checks.h"
#include "kbench/core/files.h"

namespace kbench {

// A file of probes/, which the build embeds.
std::string_view probe_file(std::string_view name);

CodeObject compile_probes(const Target& target) {
  CompileRequest request{.source = "#line 1 \"probes.hip\"\n", .target = target};
  request.source += probe_file("probes.hip");
  for (const char* name : {"twice", "twice_and_change", "exchange"}) {
    request.kernels.push_back({name, {"probes.hip", 1}});
  }
  Compilation compilation = compile(request);
  if (compilation.code) return std::move(*compilation.code);

  std::string message = "the doctor's kernels do not compile for " + target.arch;
  for (const Diagnostic& diagnostic : compilation.diagnostics) message += "; " + diagnostic.message;
  throw MachineError(message);
}

void write_embedded(const std::filesystem::path& folder, std::span<const std::string_view> names,
                    std::string_view (*text_of)(std::string_view)) {
  for (const std::string_view name : names) write_atomically(folder / name, text_of(name));
}

}  // namespace kbench
