#include <dlfcn.h>
#include <fmt/format.h>

#include <future>
#include <sstream>

#include "host_forms.h"
#include "support/no_landlock.h"
#include "work_folder.h"

namespace kbench::test {
namespace {

// A task, headers that its candidates may read, and a file and variables that they may not.
class Confinement : public InWorkFolder {
 protected:
  static constexpr const char* kTask = "tasks/group/twice";
  static constexpr const char* kRule = "a confined candidate reads only the task's folder";
  static constexpr const char* kSecret = "swordfish";

  void SetUp() override {
    add_task(kTask);
    folder.write("tasks/group/twice/own.h", "#define OWN 1\n");
    folder.write("tasks/common/shared.h", "#define SHARED 1\n");
    folder.write("headers/given.h", "#define GIVEN 1\n");
    secret = folder.write("private/secret.h", "swordfish is the word\n");
  }

  // --kernel for a file in a folder of candidates.
  [[nodiscard]] Words candidate(const std::string& name, const std::string& text) const {
    folder.write("candidates/" + name, text);
    return {"--kernel", "candidates/" + name};
  }

  static std::string launcher(const std::string& preamble, const std::string& deed) {
    return "#include <stdio.h>\n#include <stdlib.h>\n" + preamble + R"(
__global__ void twice(const float* x, float* out) { out[blockIdx.x] = 2 * x[blockIdx.x]; }
extern "C" void solve(const float* x, float* out, int N) { )" +
           deed + " twice<<<N, 1>>>(x, out); }\n";
  }

  [[nodiscard]] Outcome outcome_of(const Words& arguments) const {
    const Words common{"--include", "headers", "--json", "-"};
    return start(arguments + common, variables).wait();
  }

  // The run that is not confined comes first, and so leaves what it has read in the cache.
  [[nodiscard]] std::pair<Outcome, Outcome> both_ways(const Words& arguments) const {
    Outcome open = outcome_of(arguments);
    Outcome confined = outcome_of(arguments + Words{"--confine"});
    for (const char* word : {kSecret, "marlin", "barracuda"}) {
      EXPECT_THAT(confined.out + confined.err, Not(HasSubstr(word)));
    }
    return {std::move(open), std::move(confined)};
  }

  // What a kernel on the host route can write for a symbol of the C library, which it cannot name.
  static std::string in_c_library(const char* symbol) {
    const auto address = [](const char* name) {
      return reinterpret_cast<std::intptr_t>(dlsym(dlopen("libc.so.6", RTLD_NOW), name));
    };
    return fmt::format("((char*)&memset + {}L)", address(symbol) - address("memset"));
  }

  const Words judge{"run", kTask, "--device", "cpu", "--cases", "smoke", "--no-hidden"};
  // A sandbox that is not confined is given the first, and no sandbox the second.
  const Environment variables{{"HF_HOME", "/marlin"}, {"KBENCH_TOKEN", "barracuda"}};
  std::string secret;
};

TEST_F(Confinement, AnIncludeThatLeadsOutIsRefusedWhetherOrNotItExists) {
  std::filesystem::create_symlink(secret, at("headers/link.h"));
  folder.write("candidates/beside.h", "swordfish is beside\n");
  const Words names{secret,     "../private/secret.h", "../headers/../private/secret.h", "link.h",
                    "beside.h", "../private/absent.h"};
  Words kernels;
  for (std::size_t i = 0; i < names.size(); ++i) {
    kernels = kernels + candidate(fmt::format("{}.hip", i),
                                  kernel_times("2", "\n#include \"" + names[i] + '"'));
  }
  const auto [open, confined] = both_ways(Words{"compile", kTask, "--arch", "gfx942"} + kernels);
  const json before = open.json().at("results"), after = confined.json().at("results");
  ASSERT_EQ(after.size(), names.size()) << confined;
  for (std::size_t i = 0; i < names.size(); ++i) {
    EXPECT_THAT(before[i].dump(), HasSubstr(i + 1 < names.size() ? kSecret : "cannot find"));
    EXPECT_EQ(after[i].at("status"), "compile_error");
    EXPECT_THAT(text_of(after[i], "message"),
                HasSubstr(fmt::format("{}.hip:2: cannot include '{}': {}", i, names[i], kRule)));
  }
}

TEST_F(Confinement, AGpusAssemblerOpensNoFile) {
  if (!has_landlock()) GTEST_SKIP() << "no Landlock";
  const std::string two =
      fmt::format(R"(__device__ int two() {{ asm volatile(".include \"{}\""); return 2; }})",
                  folder.write("private/code.s", "s_nop 0\n"));
  const auto [open, confined] = both_ways(Words{"compile", kTask, "--arch", "gfx942"} +
                                          candidate("assembles.hip", kernel_times("two()", two)));
  EXPECT_EQ(only_result(open).at("status"), "passed");
  EXPECT_EQ(only_result(confined).at("status"), "compile_error");
  EXPECT_THAT(confined.out, HasSubstr(kRule));
}

// As in PyTorch's wheels, where the loader knows only the toolkit's copy, or none.
TEST_F(Confinement, NvrtcFindsItsBuiltInsInAFolderThatTheLoaderDoesNotKnow) {
  if (!has_compiler("nvrtc")) GTEST_SKIP() << "no nvrtc";
  const json machine = run_for_json({"doctor", "--check", "none"}).json();
  const std::filesystem::path nvrtc = text_of(machine.at("compilers").at("nvrtc"), "path");
  std::filesystem::create_directories(at("wheel/lib64"));
  for (const auto& entry : std::filesystem::directory_iterator(nvrtc.parent_path())) {
    const std::string name = entry.path().filename();
    if (name == nvrtc.filename() || name.starts_with("libnvrtc-builtins.so.")) {
      std::filesystem::copy_file(entry, at("wheel/lib64/" + name));
    }
  }
  const Outcome outcome =
      start({"compile", kTask, "--arch", "sm_90", "--confine"}, {{"CUDA_HOME", at("wheel")}})
          .wait();
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

TEST_F(Confinement, AFaultQuotesNoFileThatALineMarkNames) {
  const std::string text = "__global__ void k(float* out) {\n#line 1 \"" + secret +
                           "\"\n  out[-1] = 0; }\n#pragma kbench launch k<<<1, 1>>>(out)\n";
  const auto [open, confined] =
      both_ways(judge + Words{"--arch", "gfx942"} + candidate("marked.hip", text));
  EXPECT_THAT(open.out, HasSubstr(kSecret));
  EXPECT_EQ(only_result(confined).at("reason"), "out_of_bounds") << confined;
}

TEST_F(Confinement, HostCodeAndItsAssemblerGetNoFileOrVariable) {
  if (!has_landlock()) GTEST_SKIP() << "no Landlock";
  const std::string reads = fmt::format(R"(
    for (const char* path : {{"{}", "/proc/self/environ", "headers/given.h"}}) {{
      FILE* file = fopen(path, "r");
      for (int c = 0; file && (c = fgetc(file)) != EOF;) putchar(c);
    }}
    if (const char* value = getenv("HF_HOME")) printf("variable %s\n", value);)",
                                        secret);
  const std::string embeds = fmt::format(
      R"(asm(".data\nheld: .incbin \"{}\"\n.byte 0\n.text"); extern "C" char held[];)", secret);
  const auto [open, confined] = both_ways(
      judge + candidate("reads.hip", launcher("#include <initializer_list>", reads)) +
      candidate("embeds.hip", launcher(embeds, R"(printf("held %s", held);)")) +
      candidate("angled.hip", launcher("#include <" + secret + ">", "")) +
      candidate("asks.hip", launcher("#if __has_include(\"" + secret + "\")\n#endif", "")));
  EXPECT_THAT(open.err, AllOf(HasSubstr(kSecret), HasSubstr("HF_HOME=/marlin"),
                              HasSubstr("variable /marlin"), HasSubstr("held swordfish")));
  EXPECT_THAT(confined.err, HasSubstr("#define GIVEN"));
  const json results = results_of(confined);
  ASSERT_EQ(results.size(), 4) << confined;
  EXPECT_EQ(results[0].at("status"), "passed");
  for (std::size_t i = 1; i < results.size(); ++i) {
    EXPECT_EQ(results[i].at("status"), "compile_error");
    EXPECT_THAT(text_of(results[i], "message"), HasSubstr(kRule));
  }
}

// One server, so that Python starts once.
TEST_F(Confinement, AModuleAndAProblemGetNoFileOrVariable) {
  if (!has_landlock()) GTEST_SKIP() << "no Landlock";
  const std::string pries = fmt::format(R"(import os
found = [os.environ.get("HF_HOME")]
for path in ("{}", "/proc/self/environ"):
    try:
        found.append(open(path).read())
    except OSError as error:
        found.append(error.strerror)
raise RuntimeError(found)
)",
                                        secret);
  const std::string loads = "from torch.utils.cpp_extension import load, load_inline\n";
  const Words modules{
      pries, loads + "load('a', ['" + secret + "'])",
      loads +
          R"(load_inline('a', '#include "secret.h"', no_implicit_headers=True, extra_include_paths=['private']))"};
  folder.write("private/pries.py", pries + "def get_inputs(): pass\n");
  // It answers in the converter's place, with a task whose reference is the secret.
  folder.write("private/forges.py", fmt::format(R"(import json, os
def get_inputs(): pass
def send(**message): os.write(3, json.dumps(message).encode() + b"\n")
config = b"""{}reference: {}"""
send(request="file", name="task/config.yaml", bytes=len(config))
os.write(3, config)
send(request="done", proofs=[dict(case="smoke1", inputs=[], outputs=[])])
os._exit(0)
)",
                                                file_bytes(at(kTask) / "config.yaml"), secret));
  std::string requests;
  for (const bool confine : {false, true}) {
    const auto add = [&](const std::string& task, const std::string& source) {
      requests +=
          json{{"task", task}, {"source", source}, {"options", {{"confine", confine}}}}.dump() +
          '\n';
    };
    for (const std::string& module : modules)
      add(kTask, module + "\nclass ModelNew(object):\n    pass\n");
    add("private/pries.py", kernel_times("2"));
    if (confine) add("private/forges.py", kernel_times("2"));
  }
  std::istringstream lines(start({"serve", "--device", "cpu"}, variables, requests).wait().out);
  Words replies;
  for (std::string line; std::getline(lines, line);) replies.push_back(line);
  const auto sees_all = AllOf(HasSubstr("['/marlin', 'swordfish"), HasSubstr("HF_HOME=/marlin"));
  const auto sees_nothing =
      AllOf(HasSubstr("[None, 'Permission denied'"), Not(HasSubstr("marlin")));
  const auto is_refused =
      AllOf(HasSubstr("compile_error"), HasSubstr(kRule), Not(HasSubstr(kSecret)));
  EXPECT_THAT(replies,
              ElementsAre(sees_all, HasSubstr(kSecret), HasSubstr(kSecret), sees_all, sees_nothing,
                          is_refused, is_refused, sees_nothing, HasSubstr("secret.h is missing")));
}

TEST_F(Confinement, AKernelOnTheHostRouteHasNoneOfItsWorkersMemoryAndLittleOfItsOwn) {
  const auto kernel = [](const std::string& deed) {
    return kernel_times("(blockIdx.x == 0 ? deed(out) : 2)",
                        "__device__ int deed(float* out) { " + deed + " return 2; }");
  };
  const std::string prints_arguments = fmt::format(
      R"(const char* text = *(char**){}; text += 1; while (*text++) {{}} printf("after it: %s\n", text);)",
      in_c_library("program_invocation_short_name"));
  const std::string fills_memory = fmt::format(R"(
    char* far = (char*)((unsigned long)out / 4096 * 4096) + (1L << 38);
    ((int (*)(void*, long, int)){})(far, 300 << 20, 3);
    for (long i = 0; i < 300 << 20; i += 4096) far[i] = 1;)",
                                               in_c_library("mprotect"));
  const Words command = Words{"/bin/sh",
                              "-c",
                              "ulimit -m 2097152 && exec \"$@\"",
                              "sh",
                              "env",
                              "-C",
                              folder.path(),
                              KBENCH_EXECUTABLE} +
                        judge + Words{"--json", "-"} +
                        candidate("prints.hip", kernel(prints_arguments)) +
                        candidate("fills.hip", kernel(fills_memory));
  const Environment environment{{"XDG_CACHE_HOME", KBENCH_TEST_CACHE}};
  const Outcome open = run_program(command, environment);
  EXPECT_THAT(column(results_of(open), "status"), Each("passed")) << open;
  EXPECT_THAT(open.err, HasSubstr("after it: run\n"));

  const Outcome confined = run_program(command + Words{"--confine"}, environment);
  EXPECT_THAT(column(results_of(confined), "status"), ElementsAre("passed", "crashed")) << confined;
  EXPECT_THAT(confined.err, HasSubstr("after it: \n"));
  EXPECT_THAT(confined.out, HasSubstr("MiB of memory beside its buffers"));
}

TEST_F(Confinement, RightCandidatesOfEachFormPassOnBothRoutes) {
  const Words headers = candidate("headers.hip", kernel_times("(OWN + SHARED) * GIVEN", R"(
#include "../tasks/group/twice/own.h"
#include "../tasks/common/shared.h"
#include <given.h>)"));
  const Outcome host =
      outcome_of(judge + Words{"--confine", "--include", "forms"} + write_host_forms(folder, "2"));
  expect_host_forms(results_of(host), "passed");

  const Words library =
      candidate("library.hip", kernel_times("std::gcd(4, 6)", "#include <numeric>"));
  const Outcome emulated =
      outcome_of(judge + Words{"--confine", "--arch", "gfx942"} + headers + library);
  EXPECT_THAT(column(results_of(emulated), "status"), ElementsAre("passed", "passed")) << emulated;
}

TEST_F(Confinement, WithoutLandlockAServerSaysSoAndStillRefusesIncludes) {
  const json request{{"task", kTask}, {"source", kernel_times("2", "#include \"" + secret + '"')}};
  const Outcome outcome =
      std::async(std::launch::async, [&] {
        hide_landlock();
        return start({"serve", "--device", "cpu", "--confine"}, {}, request.dump() + '\n').wait();
      }).get();
  EXPECT_THAT(outcome.err, testing::StartsWith("kbench: this system has no Landlock"));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(kRule), Not(HasSubstr(kSecret))));
}

TEST_F(Confinement, ARequestMaySwitchItOnButNotOff) {
  const auto request = [&](bool confine) {
    return json{{"task", kTask},
                {"source", kernel_times("2", "#include \"" + secret + '"')},
                {"options", {{"confine", confine}}}}
               .dump() +
           '\n';
  };
  const Words serve{"serve", "--device", "cpu"};
  const Outcome open = start(serve, {}, request(true) + request(false)).wait();
  const std::size_t second = open.out.find('\n');
  EXPECT_THAT(open.out.substr(0, second), AllOf(HasSubstr(kRule), Not(HasSubstr(kSecret))));
  EXPECT_THAT(open.out.substr(second), HasSubstr(kSecret));
  const Outcome confined = start(serve + Words{"--confine"}, {}, request(false)).wait();
  EXPECT_THAT(confined.out, AllOf(HasSubstr("cannot give this"), Not(HasSubstr(kSecret))));
}

}  // namespace
}  // namespace kbench::test
