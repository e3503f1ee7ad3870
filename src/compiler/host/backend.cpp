// Compiles HIP for the CPU device: preprocess, rewrite, compile to assembly, add the runtime's
// tables, assemble and link. Each tool is run directly, since g++ would use temporary files.
#include <fmt/format.h>

#include <algorithm>

#include "assembly.h"
#include "backend.h"
#include "checks.h"
#include "instructions.h"
#include "kbench/compiler/tool.h"
#include "kbench/kernel/scanner.h"
#include "layout.h"
#include "log/missing_features.h"
#include "rewrite.h"
#include "stores.h"
#include "text.h"

namespace kbench::host {
namespace {

constexpr std::string_view kPreludeEnd = "#pragma kbench_prelude_end\n";

bool mentions_mfma(const Translation& translation) {
  return contains(translation.source, "mfma") ||
         std::ranges::any_of(translation.defines,
                             [](const auto& define) { return contains(define.second, "mfma"); });
}

std::string whole_source(const Translation& translation) {
  const std::string own_mark = '\n' + line_mark({std::string(kPreludeName)});
  std::string text =
      fmt::format("{}#define KBENCH_WAVE_SIZE {}\n", own_mark, translation.target.wave_size);
  for (const std::string_view name :
       {"cpu/runtime_abi.h", "cpu/language.h", "cpu/math.h", "cpu/bits.h", "cpu/vectors.h",
        "cpu/halves.h", "cpu/half_intrinsics.h", "cpu/atomics.h", "cpu/waves.h", "portable.h"}) {
    if (!translation.uses_half && name == "cpu/half_intrinsics.h") continue;
    text += compiler_device_code(name);
  }
  if (mentions_mfma(translation)) text += compiler_device_code("cpu/mfma.h");
  for (const std::string& name : translation.headers.own) text += compiler_device_code(name);
  text += kPreludeEnd;
  for (const auto& [name, value] : translation.defines) {
    text += fmt::format("#define {} {}\n", name, value);
  }
  text += own_mark + translation.source + '\n';
  for (std::size_t i = 0; i < translation.kernels.size(); ++i) {
    const NameQuery& kernel = translation.kernels[i];
    text += line_mark(kernel.where);
    text += fmt::format(
        "extern \"C\" void {}(void* const* kbench_args) {{ kbench_cpu::kbench_call(&{}, "
        "kbench_args); "
        "}}\n",
        entry_symbol(i), kernel.name);
  }
  // g++ places code of its own at the last declaration, which must not be the user's.
  return text + own_mark + "struct kbench_end;\n";
}

// Returns a failed run only if the source is at fault.
CapturedRun run_compiler(const std::string& compiler, std::vector<std::string> command,
                         std::string_view input) {
  command.insert(command.begin(), {compiler, "-std=gnu++20", "-nostdinc", "-fmax-errors=100",
                                   "-fdiagnostics-plain-output", "-fsigned-char"});
  command.insert(command.end(), {"-o", "-", "-"});
  CapturedRun run = run_tool(command, input);
  if (run.exit_code == 0) return run;

  // An error in the source has a line number; the compiler's own troubles do not.
  const std::size_t error = std::min(run.log.find(": error: "), run.log.find(": fatal error: "));
  const bool has_line = error != std::string::npos && error > 0 && std::isdigit(run.log[error - 1]);
  if (run.exit_code != 1 || !has_line || run.log.find("error: error writing") != run.log.npos) {
    throw_tool_failure(compiler, run);
  }
  check_host_log_for_missing_feature(run.log);
  return run;
}

CapturedRun compile_to_assembly(const std::string& compiler, std::string_view source,
                                bool has_volatile) {
  std::vector<std::string> options = {
      "-S", "-xc++-cpp-output", "-O1", "-g1", "-fPIC", "-fvisibility=hidden", "-fno-gnu-unique",
      "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics", "-fno-asynchronous-unwind-tables",
      "-fno-stack-protector", "-fstack-clash-protection", "-fcf-protection=none", "-fno-math-errno",
      "-fno-builtin-printf", "-Wno-attributes", "-Wno-psabi", "-Wno-volatile",
      "-Wno-builtin-declaration-mismatch",
      // A faulty kernel must do what it says, so that its fault shows.
      "-fwrapv", "-fno-strict-aliasing", "-fno-aggressive-loop-optimizations",
      "-fno-delete-null-pointer-checks", "-fno-ipa-reference", "-fno-ipa-reference-addressable",
      // No guard page can stand beside a local array.
      "-fsanitize=object-size",
      // Code stays in source order, by which the runtime reconverges a wave.
      "-fno-reorder-blocks", "-fno-thread-jumps"};
  if (has_volatile) options.insert(options.end(), kVolatileOptions.begin(), kVolatileOptions.end());
  CapturedRun run = run_compiler(compiler, std::move(options), source);
  run.output = adapt_instructions(run.output);
  return run;
}

std::string run_binutil(const std::string& compiler, std::vector<std::string> command,
                        std::string_view input) {
  command[0] = ask_tool({compiler, "-print-prog-name=" + command[0]});
  command.insert(command.end(), {"-o", kOutputPath, kInputPath});
  CapturedRun run = run_tool(command, input);
  if (run.exit_code != 0) throw_tool_failure(command[0], run);
  return std::move(run.output);
}

std::string build_library(const std::string& compiler, std::string_view assembly) {
  // No C++ name has a dot, so no function of the source becomes one that the loader calls.
  return run_binutil(compiler,
                     {"ld", "-shared", "-Bsymbolic", "--strip-debug", "-z", "noexecstack",
                      "-init=.none", "-fini=.none"},
                     run_binutil(compiler, {"as"}, assembly));
}

KernelResources resources_of(const NameQuery& kernel, const Reach& reach,
                             const AssemblyListing& listing) {
  KernelResources resources;
  resources.name = kernel.name;
  resources.max_threads = reach.max_threads.value_or(0);
  for (const ThreadLocal& variable : listing.thread_locals()) {
    if (variable.is_shared && reach.symbols.contains(variable.symbol)) {
      resources.shared_bytes += static_cast<std::int64_t>(variable.bytes);
    }
  }
  return resources;
}

Translated link_kernels(const std::string& compiler, const Translation& translation,
                        const CapturedRun& compiled, bool filter_stores) {
  const AssemblyListing listing(compiled.output);
  std::string errors = initializer_errors(listing);
  Translated result;
  std::vector<Reach> reaches;
  for (const NameQuery& kernel : translation.kernels) {
    result.symbols.push_back(record_symbol(reaches.size()));
    const std::string entry = entry_symbol(reaches.size());
    Reach& reach = reaches.emplace_back(listing.reach(entry));
    reach.symbols.erase(entry);  // A view of a local.
    result.resources.push_back(resources_of(kernel, reach, listing));
    if (!reach.max_threads) {
      errors += error_line(
          kernel.where, fmt::format("'{}' is not defined as a __global__ function", kernel.name));
    }
  }
  if (errors.empty()) {
    result.binary = build_library(
        compiler, std::string(compiler_device_code("cpu/store_filter.s")) +
                      (filter_stores ? with_filtered_stores(listing.code()) : listing.code()) +
                      runtime_tables(listing.thread_locals(), reaches) +
                      (translation.has_host_half ? exported_aliases(listing.variables()) : ""));
    errors = import_errors(result.binary, listing);
  }
  if (!errors.empty()) result = {};
  result.log = compiled.log + errors;
  return result;
}

Translated translate_for_host(const Translation& translation) {
  const std::string compiler = find_compiler();
  const CapturedRun preprocessed =
      run_compiler(compiler, {"-E", "-xc++", "-Ulinux", "-Uunix"}, whole_source(translation));
  if (preprocessed.exit_code != 0) return {.log = preprocessed.log};

  const std::string_view text = preprocessed.output;
  const std::size_t prelude_size = text.find(kPreludeEnd);
  if (prelude_size == std::string_view::npos) throw_tool_failure(compiler, preprocessed);
  const Rewritten rewritten =
      rewrite_for_host(text.substr(prelude_size), translation.has_host_half);
  if (!rewritten.errors.empty()) return {.log = rewritten.errors};

  CapturedRun compiled =
      compile_to_assembly(compiler, std::string(text.substr(0, prelude_size)) + rewritten.source,
                          rewritten.has_volatile);
  compiled.log.insert(0, preprocessed.log);
  if (compiled.exit_code != 0) return {.log = compiled.log, .is_refused_by_stand_in = true};
  // The runtime does not see the compiler's own atomics, so it could not tell a race.
  return link_kernels(compiler, translation, compiled, !rewritten.has_builtin_atomics);
}

CompilerInfo describe_host_compiler() {
  CompilerInfo info;
  try {
    info.path = find_compiler();
    info.version = ask_tool({info.path, "--version"});
    info.available = info.version.find("clang") == std::string::npos;
    if (!info.available) info.advice = "the CPU device needs g++, not clang: set KBENCH_CXX";
  } catch (const MachineError& error) {
    info.advice = error.what();
  }
  return info;
}

}  // namespace
}  // namespace kbench::host

namespace kbench {

Backend host_backend() {
  return {.describe = host::describe_host_compiler,
          .translate = host::translate_for_host,
          .objects = {.computes_on_load = true, .export_prefix = host::kExportPrefix}};
}

}  // namespace kbench
