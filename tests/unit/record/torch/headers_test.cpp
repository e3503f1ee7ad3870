// The stand-in's headers against PyTorch's own.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>
#include <set>
#include <sstream>

#include "build/host/includes.h"
#include "kbench/compiler/tool.h"
#include "kbench/core/files.h"

namespace kbench::test {
namespace {

constexpr std::string_view kTorchSamples = KBENCH_SOURCE_DIR "/tests/unit/record/torch";

std::set<std::string> marked_as_refused() {
  std::istringstream text(read_text(fmt::format("{}/refused.cu", kTorchSamples), 1 << 20));
  std::set<std::string> places;
  int number = 1;
  for (std::string line; std::getline(text, line); ++number) {
    if (line.starts_with("REFUSED(")) places.insert(fmt::format("refused.cu:{}", number));
  }
  return places;
}

// PyTorch's headers take so long that one compile must serve for all the samples.
void expect_only_marked_lines_refused(const std::vector<std::string>& folders,
                                      const std::string& more = "") {
  std::vector<std::string> command{host::find_compiler(),
                                   "-std=gnu++17",
                                   "-fsyntax-only",
                                   "-ftrack-macro-expansion=0",
                                   "-fdiagnostics-plain-output",
                                   "-w",
                                   "-DTORCH_EXTENSION_NAME=tensors",
                                   "-iquote",
                                   std::string(kTorchSamples),
                                   "-xc++",
                                   "-"};
  for (const std::string& folder : folders) {
    if (!folder.empty()) command.insert(command.end(), {"-I", folder});
  }
  const CapturedRun run = host::run_tool(command, R"(
#include "refused.cu"
#include "tensors.cu"
#undef PYBIND11_MODULE
#define PYBIND11_MODULE(name, m) void bind_again(py::module_& m)
#include "bindings.cu"
)" + more);
  const std::regex refusal(R"((\w+\.\w+:\d+):\d+: +(error|required from here))");
  std::set<std::string> refused;
  std::istringstream log(run.log);
  for (std::string line; std::getline(log, line);) {
    std::smatch match;
    if (!line.starts_with(kTorchSamples)) continue;
    const std::string start = line.substr(kTorchSamples.size(), 120);
    if (std::regex_search(start, match, refusal)) refused.insert(match[1]);
  }
  EXPECT_THAT(refused, testing::ContainerEq(marked_as_refused())) << run.log.substr(0, 2000);
}

TEST(TorchHeaders, TheStandInRefusesTheMistakesAndNothingElse) {
  expect_only_marked_lines_refused({KBENCH_SOURCE_DIR "/src/stand_in/include"});
}

TEST(TorchHeaders, PyTorchRefusesTheSameAndHasEachSignatureOfTheTable) {
  const build::RealFolders& real = build::real_folders();
  expect_only_marked_lines_refused(
      {real.torch, real.torch + "/torch/csrc/api/include", real.python, real.cuda},
      "#include \"signatures.cu\"\n");
}

// The defaults in a list of parameters, however their names are qualified.
std::vector<std::string> defaults_in(const std::string& parameters) {
  static const std::regex noise(R"( |(::)?std::|at::|c10::)"), value(R"(=(\{[^}]*\}|[^,)]*))");
  const std::string text = std::regex_replace(parameters, noise, "");
  return {std::sregex_token_iterator(text.begin(), text.end(), value, 1), {}};
}

TEST(TorchHeaders, EachFunctionOfTheTableNamesItsOverloadAndHasItsDefaults) {
  struct Row {
    std::string name, overload, parameters;
  };
  const std::vector<Row> rows{
#define KBENCH_TEXT(...) #__VA_ARGS__
#define KBENCH_FUNCTION(result, name, overload, ...) {#name, overload, KBENCH_TEXT(__VA_ARGS__)},
#define KBENCH_METHOD(...)
#define KBENCH_OUT(name, overload, ...) {#name, overload, KBENCH_TEXT(__VA_ARGS__)},
#define KBENCH_DEFAULT(...) = __VA_ARGS__
#include "../../../../src/stand_in/include/kbench/operators/table.h"
  };
  for (const auto& [name, overload, parameters] : rows) {
    const std::string file = name.substr(0, name.find_last_not_of('_') + 1);
    const std::string header =
        read_text(fmt::format("{}/ATen/ops/{}.h", build::real_folders().torch, file), 1 << 20);
    // Each function follows a comment with its schema.
    const std::string schema =
        fmt::format("aten::{}{}{}(", name, overload.empty() ? "" : ".", overload);
    const std::size_t start = header.find("\ninline ", header.find(schema));
    ASSERT_NE(start, std::string::npos) << schema;
    EXPECT_EQ(defaults_in(parameters),
              defaults_in(header.substr(start, header.find('\n', start + 1) - start)))
        << schema;
  }
}

}  // namespace
}  // namespace kbench::test
