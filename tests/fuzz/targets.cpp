#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "fuzz/machine_code.h"
#include "fuzz/provided_files.h"
#include "fuzz/records.h"
#include "kbench/core/expression.h"
#include "kbench/core/files.h"
#include "kbench/kernel/kernel_file.h"
#include "kbench/kernel/split.h"
#include "kbench/task/listing.h"
#include "kbench/task/run_config.h"
#include "python/module.h"

namespace kbench::fuzz {
namespace {

// A name's first letter picks its meaning, so that most names have one and some are extreme.
struct LetterScope : Scope {
  [[nodiscard]] std::optional<Value> value(std::string_view name) const override {
    static const std::vector<Value> values{0, 1, -1, 257, INT64_MAX, INT64_MIN, 0.5, -1e300};
    if (name.starts_with('_')) return std::nullopt;
    return values[static_cast<unsigned char>(name.at(0)) % values.size()];
  }
  [[nodiscard]] std::optional<Shape> shape(std::string_view name) const override {
    return Shape(static_cast<unsigned char>(name.at(0)) % 5, 1 << 20);
  }
  [[nodiscard]] std::optional<std::size_t> element_size(std::string_view) const override {
    return 2;
  }
  [[nodiscard]] std::optional<bool> is_arch(std::string_view name) const override {
    return name == "gfx942";
  }
};

void expression(std::string_view bytes) {
  const Expression parsed = Expression::parse(bytes, {"fuzzed", 1});
  (void)parsed.value_names();
  (void)parsed.tensor_names();
  (void)parsed.evaluate_integer(LetterScope{});
}

void kernel(std::string_view bytes) {
  provide_file("once.h", "#pragma once\nconstexpr int kOnce = 1;\n");
  provide_file("lib/guard.h", "#ifndef G\n#define G\n#include \"../kernel.hip\"\n#endif\n");
  const std::filesystem::path path = provide_file("kernel.hip", bytes);
  const KernelFile file = parse_kernel_file(bytes, path, {path.parent_path() / "lib"});
  for (const Pragma& pragma : file.pragmas) source_line(file, pragma.where);
  (void)SplitSource(file.source).device_half("");
}

void task_config(std::string_view bytes) {
  provide_file("reference.py", "def forward(x, eps: float, K: int = 2):\n    return x\n");
  const Task task = load_task(provide_file("config.yaml", bytes));
  listing_of(task);
  make_cases(task, task.dtypes.back(), 1);
}

void run_config(std::string_view bytes) {
  using Form = ConfigKey::Form;
  load_run_config(provide_file("run.yaml", bytes), {{"fail-fast", Form::flag},
                                                    {"seed", Form::word},
                                                    {"cases", Form::word},
                                                    {"case", Form::name, true},
                                                    {"kernel", Form::path, true},
                                                    {"define", Form::pairs, true}});
}

void config(std::string_view bytes) {
  const bool is_run_config = bytes.find("tasks:") != std::string_view::npos;
  (is_run_config ? run_config : task_config)(bytes);
}

void call(std::string_view bytes) {
  Case which{
      .dims = {{"N", std::int64_t{3}}, {"big", INT64_MAX}, {"eps", 0.5}, {"S", Shape{2, 3}}}};
  which.inputs = {{"x", DType::fp32, {2, 3}}, {"weight", DType::fp32, {}}};
  which.outputs = {{"out", DType::fp32, {2}}};
  // It must also be fit to send.
  (void)evaluate_call({std::string(bytes), {"fuzzed", 1}}, which).dump();
}

void reference(std::string_view bytes) {
  python::read_module(decode_text(bytes, "reference.py"), "reference.py");
}

}  // namespace
}  // namespace kbench::fuzz

// One program holds every target, and $KBENCH_FUZZ_TARGET names the one to run. Any exception but
// InputError ends the program, which makes it a finding.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace kbench::fuzz;
  static const auto target = [] {
    const std::map<std::string, void (*)(std::string_view)> targets{
        {"expression", expression}, {"kernel", kernel},
        {"config", config},         {"call", call},
        {"record", record},         {"reference", reference},
        {"object", object},         {"instruction", instruction}};
    const char* name = std::getenv("KBENCH_FUZZ_TARGET");
    if (name == nullptr) throw std::logic_error("run this through scripts/fuzz.sh");
    return targets.at(name);
  }();
  try {
    target({data, size});
  } catch (const kbench::InputError&) {
    return 0;  // A refusal is a right answer.
  }
  return 0;
}
