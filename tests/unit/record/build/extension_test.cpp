#include "build/extension.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "build/flags.h"
#include "kbench/core/file_source.h"
#include "kbench/core/files.h"
#include "kbench/kernel/kernel_file.h"
#include "kbench/record/host_process.h"
#include "support/scoped_variable.h"
#include "support/scratch_folder.h"

namespace kbench::test {
namespace {

class Building : public testing::Test {
 protected:
  using Units = std::vector<std::string>;

  // The last unit is k.cu, and the one before it main.cpp.
  Extension build(const Units& units, bool is_launcher = true) {
    ExtensionSource source{.name = "ops", .is_launcher = is_launcher};
    for (const std::string& text : units) {
      FileSource files;
      const bool is_last = &text == &units.back();
      source.units.push_back(
          {parse_source_unit(text, is_last ? "k.cu" : "main.cpp", {}, files).source, is_last});
    }
    return build_extension(source, target_, [&](const std::function<void()>& work) {
      ++uncounted_;
      work();
    });
  }

  std::string verdict(const Units& units, bool is_launcher = true) {
    const std::optional<Failure> failure = build(units, is_launcher).failure;
    return failure ? fmt::format("{} {}", to_string(failure->status), failure->message) : "built";
  }

  static std::string habits() {
    return read_text(KBENCH_SOURCE_DIR "/tests/unit/record/build/habits.cu", 1 << 20);
  }

  Target target_ = cpu_target(64);
  int uncounted_ = 0;
};

TEST_F(Building, EachInstanceOfAKernelIsNamedForEachCompiler) {
  for (const Target& target :
       {cpu_target(64), target_for_arch("gfx90a"), target_for_arch("sm_90")}) {
    if (target.platform != Platform::cpu && !describe_compiler(target.platform).available) continue;
    target_ = target;
    const Extension built = build({habits()});
    ASSERT_FALSE(built.failure) << target.arch << built.failure.value_or(Failure{}).message;
    std::vector<std::string> names;
    for (const CompiledKernel& kernel : built.code.kernels) {
      names.push_back(fmt::format("{} {}", kernel.resources.name, kernel.parameters.size()));
    }
    EXPECT_THAT(names, testing::UnorderedElementsAre(
                           "apply<Doubler, (Mode)1, -1l, 64u> 3", "later 2", "ops::plain 1",
                           "static_cast<void(&)(float*, float)>(ops::fill) 2",
                           "static_cast<void(&)(__half*, float)>(ops::fill) 2", "halve_kernel 1",
                           "through<&negated, float, int> 3"));
    std::map<std::string, std::size_t> globals;
    for (const Extension::Symbol& twin : built.globals) {
      globals[built.code.globals.at(twin.index).name] = twin.bytes;
    }
    EXPECT_EQ(globals, (decltype(globals){{"counters::calls", 4}, {"taps", 12}}));
    EXPECT_THAT(built.parameter_names.at("solve"), testing::ElementsAre("x", "out", "n", "stream"));
  }
}

TEST_F(Building, ALaunchIsReportedWithItsKernelItsBytesAndItsLine) {
  using nlohmann::json;
  const Extension built = build({habits()});
  std::string binary;
  for (const char byte : built.host_half) binary += fmt::format("{:02x}", std::uint8_t(byte));
  HostProcess host = HostProcess::native({});
  host.send({{"command", "start"}, {"target", {{"platform", "cpu"}}}});
  host.receive();
  host.send({{"command", "load"}, {"library", 0}, {"name", "ops"}, {"binary", binary}});
  ASSERT_EQ(host.receive().at("functions").at(0).at("name"), "solve");
  const json tensor{{"tensor",
                     {{"storage", 0x7FF5000000001000},
                      {"offset", 0},
                      {"dtype", "float32"},
                      {"shape", {65}},
                      {"strides", {1}}}}};
  host.send({{"command", "call"},
             {"library", 0},
             {"function", "solve"},
             {"args", {tensor, tensor, 65, nullptr}},
             {"kwargs", json::object()}});

  std::vector<std::string> launches;
  for (json request; (request = host.receive()).at("request") == "launch";
       host.send(json::object())) {
    const std::uint64_t offset = request.at("kernel").at(1);
    const auto twin = std::ranges::find_if(built.kernels, [&](const Extension::Symbol& one) {
      return offset - one.offset < one.bytes;
    });
    ASSERT_NE(twin, built.kernels.end());
    std::vector<std::uint64_t> callers;
    for (const json& place : request.at("at")) callers.push_back(place.at(1));
    launches.push_back(fmt::format(
        "{} {:.5} {}{}{} {}", to_string(locate(built, callers).value_or(Location{})),
        built.code.kernels.at(twin->index).resources.name, request["grid"].dump(),
        request["block"].dump(), request["shared_bytes"].dump(), request["arguments"].dump()));
  }
  EXPECT_THAT(
      launches,
      testing::ElementsAre(
          R"(k.cu:71 apply [2,2,1][64,1,1]16 ["0700000000000000001000000000f57f","001000000000f57f","00"])",
          R"(k.cu:63 halve [1,1,1][1,1,1]0 ["001000000000f57f"])",
          R"(k.cu:72 later [1,1,1][3,1,1]0 ["001000000000f57f","05000000"])",
          R"(k.cu:73 stati [1,1,1][1,1,1]0 ["001000000000f57f","0000803f"])",
          R"(k.cu:75 ops:: [1,1,1][1,1,1]0 ["001000000000f57f"])",
          R"(k.cu:76 throu [1,1,1][1,1,1]0 ["001000000000f57f","0000803f","02000000"])"));
}

TEST_F(Building, AFaultIsTheFilesAndALackIsKbenchs) {
  const std::string kernel = "__global__ void k(int* x) { x[0] = 1; }\n";
  const auto entry = [](const std::string& body) {
    return "extern \"C\" void solve(int* x) { " + body + " }\n";
  };
  const std::vector<std::pair<std::string, std::string>> rows{
      {kernel + entry("k<<<1, 1>>>(x, 2);"), "compile_error k.cu:2:44: too many arguments"},
      {"__global__ void k() {\n  y = 1; }\n" + entry("k<<<1, 1>>>();"),
       "compile_error k.cu:2:3: 'y'"},
      {"\nvoid helper(int*);\n" + entry("helper(x);"),
       "compile_error k.cu:2: 'helper(int*)' is declared"},
      {"__device__ int f() { return 1; }\n" + entry("f();"),
       "compile_error k.cu:2:34: call to 'f'"},
      {"int f() { return 1; }\n__global__ void k(int* x) {\n*x = f(); }\n" + entry(""),
       "compile_error k.cu:3:6: 'f'"},
      {entry("asm(\"no_such_instruction\");"), "compile_error k.cu: Error: "},
      {kernel + "extern \"C\" void solve() { k<<<1, 1>>>(x); }", "compile_error k.cu:2:39: 'x'"},
      {"#include <no_such.h>\n" + entry(""), "compile_error k.cu:1:10: no_such.h: No such file"},
      {"#include <torch/no_such.h>\n" + entry(""),
       "compile_error k.cu:1:2: torch/no_such.h: No such file"},
      {"#include </etc/passwd>\n" + entry(""), "compile_error k.cu:1:2: /etc/passwd: No such file"},
      {"\n#include <thrust/sort.h>\n" + entry(""),
       "unsupported k.cu:2:2: kbench does not support <thrust/sort.h>"},
      {"#if 0\n#include <thrust/sort.h>\n#endif\n" + entry(""), "built"},
      {entry("cudaGraphicsUnregisterResource(nullptr);"), "unsupported k.cu:1:33: "},
      {"template <class T> __global__ void k(T) {}\n" + entry("struct L {}; k<<<1, 1>>>(L{});"),
       "unsupported k.cu:1: "},
      {"typedef short s3 __attribute__((ext_vector_type(3)));\nstatic_assert(sizeof(s3) == 8);\n" +
           entry(""),
       "built"},
      {"template <class T> concept Any = true;\n" + entry(""), "built"},
  };
  for (const auto& [source, start] : rows)
    EXPECT_THAT(verdict({source}), testing::StartsWith(start));
}

TEST_F(Building, OnlyErrorsThatPyTorchsHeadersBearOutAreShown) {
  const Extension built = build({"#include <torch/extension.h>\n"
                                 "auto a(torch::Tensor x) { return x.q_scale(); }\n"
                                 "auto b(torch::Tensor x) { return x.shape(0); }\n"},
                                false);
  ASSERT_EQ(built.diagnostics.size(), 1);
  EXPECT_EQ(built.failure.value_or(Failure{}).status, Status::compile_error);
  EXPECT_THAT(built.diagnostics[0].message,
              testing::StartsWith("'class at::Tensor' has no member"));
  EXPECT_EQ(built.diagnostics[0].source_line, "auto b(torch::Tensor x) { return x.shape(0); }");
}

TEST_F(Building, HeadersArePrecompiledForTheSecondFileAndNoCompilerRunsTwice) {
  const ScratchFolder cache;
  const ScopedVariable home("XDG_CACHE_HOME", cache.path());
  const auto units = [](int version) {
    return Units{
        "#include <torch/extension.h>\nvoid run(torch::Tensor, int);\nPYBIND11_MODULE("
        "TORCH_EXTENSION_NAME, m) { m.def(\"forward\", torch::wrap_pybind_function(run)); "
        "m.def(\"other\", [](double eps) {}); }",
        fmt::format("#include <torch/types.h>\n#include <ATen/ops/q_scale.h>\n"
                    "__global__ void k() {{}}\n"
                    "void run(torch::Tensor x, int n) {{ k<<<{}, 1>>>(); }}",
                    version)};
  };
  const Extension first = build(units(1), false);
  EXPECT_EQ(first.parameter_names,
            (decltype(first.parameter_names){{"forward", {"x", "n"}}, {"other", {"eps"}}}));
  EXPECT_EQ(uncounted_, 0);
  EXPECT_EQ(verdict(units(2), false), "built");
  EXPECT_EQ(uncounted_, 1);

  int damaged = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(cache.path())) {
    if (entry.path().extension() != ".gch" && entry.path().filename() != "launch.h") continue;
    std::filesystem::resize_file(entry, entry.file_size() / 2);
    ++damaged;
  }
  EXPECT_EQ(damaged, 2);
  EXPECT_EQ(verdict(units(3), false), "built");

  const ScopedVariable compiler("KBENCH_CXX", "/bin/false");
  EXPECT_EQ(build(units(1), false).host_half, first.host_half);
}

TEST_F(Building, NeedsNoCache) {
  const ScopedVariable off("KBENCH_CACHE_MB", "0");
  EXPECT_EQ(verdict({"extern \"C\" void solve() {}"}), "built");
}

TEST(BuildFlags, AreThoseThatChangeTheCode) {
  const build::Flags flags = build::read_flags(
      {.defines = {{"B", "own"}},
       .options = {"-O3 --use_fast_math", "-DA", "-DB=2", "-D", "C=a=b", "-DD", "-UD", "--fmad",
                   "false", "-std=c++20", "-fplugin=x.so", "-D1", ""}});
  EXPECT_EQ(flags.defines, (Defines{{"A", "1"}, {"B", "own"}, {"C", "a=b"}}));
  EXPECT_THAT(flags.options, testing::ElementsAre("fast-math", "no-fma"));
  EXPECT_TRUE(flags.is_cxx20);
  const build::Flags amd = build::read_flags(
      {.options = {"-mllvm -amdgpu-early-inline-all=true", "-mllvm", "--print-after-all",
                   "-munsafe-fp-atomics", "-Xclang -mllvm -Xclang --lsr-drop-solution=1"}});
  EXPECT_THAT(amd.options, testing::ElementsAre("mllvm=-amdgpu-early-inline-all=true",
                                                "unsafe-fp-atomics", "mllvm=-lsr-drop-solution=1"));
}

}  // namespace
}  // namespace kbench::test
