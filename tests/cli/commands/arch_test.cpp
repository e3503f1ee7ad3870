#include "work_folder.h"

// How a command comes to one route of the CPU device, and keeps to it.
namespace kbench::test::arch_option {
namespace {

class Arch : public InWorkFolder {
 protected:
  void SetUp() override {
    if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
    add_task("task");
  }

  // On a machine that has no GPU, whatever this one has.
  [[nodiscard]] Outcome without_gpu(const Words& arguments, std::string_view input = "") const {
    const Environment hidden{{"HIP_VISIBLE_DEVICES", "-1"}, {"CUDA_VISIBLE_DEVICES", "-1"}};
    return start(arguments, hidden, input).wait();
  }
  [[nodiscard]] Outcome judge(const Words& flags) const {
    return without_gpu(Words{"run", "task", "--json", "-"} + flags);
  }

  static std::string route_of(const json& run) {
    const json& device = run.at("device");
    EXPECT_EQ(device.at("kind"), "cpu");
    return text_of(device, "arch") + "/" + device.at("wave_size").dump();
  }
};

TEST_F(Arch, AutoInterpretsAGpusCodeAndSaysSo) {
  const Outcome outcome = judge({});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(route_of(outcome.json()), "gfx942/64");
  EXPECT_THAT(text_of(outcome.json().at("device"), "why"), HasSubstr("--arch host"));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("(CPU device as gfx942, 64 lanes)"),
                                 HasSubstr("say nothing about a GPU")));
  EXPECT_EQ(only_result(outcome).at("score"), json());
}

TEST_F(Arch, FlagsAndRunConfigsPickTheRoute) {
  folder.write("run.yaml", "arch: GFX1201");
  const std::vector<std::pair<Words, std::string>> routes{
      {{"--wave-size", "32"}, "gfx1100/32"},
      {{"--device", "cpu"}, "cpu/64"},
      {{"--arch", "host", "--wave-size", "32"}, "cpu/32"},
      {{"--arch", "gfx90a", "--device", "cpu:2"}, "gfx90a/64"},
      {{"--arch", "gfx1100", "--wave-size", "64"}, "gfx1100/64"},
      {{"--config", "run.yaml"}, "gfx1201/32"}};
  for (const auto& [flags, route] : routes) {
    const Outcome outcome = judge(flags);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_EQ(route_of(outcome.json()), route);
  }
}

TEST_F(Arch, WhatCannotBeDoneIsRefused) {
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"--arch", "sm_90"}, "use host|gfx90a"},
      {{"--arch", "gfx906"}, "use host|gfx90a"},
      {{"--arch", "gfx942", "--device", "gpu"}, "a GPU runs only its own code"},
      {{"--arch", "gfx942", "--wave-size", "32"}, "only waves of 64 lanes"}};
  for (const auto& [flags, words] : mistakes) {
    for (const Words& command : {Words{"run", "task"}, Words{"serve"}}) {
      const Outcome outcome = finish(command + flags);
      EXPECT_EQ(outcome.exit_code, 2) << outcome;
      EXPECT_THAT(outcome.err, HasSubstr(words));
    }
  }
}

TEST_F(Arch, Gfx950RunsOrPointsToRocm7) {
  const bool is_known = finish({"compile", "task", "--arch", "gfx950"}).exit_code == 0;
  const Outcome outcome = judge({"--arch", "gfx950"});
  EXPECT_EQ(outcome.exit_code, is_known ? 0 : 2) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr(is_known ? "as gfx950" : "scripts/rocm7.sh"));
}

TEST_F(Arch, ValidateServeAndDoctorTakeIt) {
  folder.write("task/kernel.hip", kernel_times("(KBENCH_AMD + 1)"));
  EXPECT_EQ(finish({"validate", "task", "--arch", "gfx942"}).exit_code, 0);
  const json reply = without_gpu({"serve", "--arch", "gfx942"}, R"({"task": "task"})").json();
  EXPECT_EQ(reply.at("status"), "passed");
  EXPECT_EQ(route_of(reply), "gfx942/64");

  const Outcome checkup = with_json({"doctor", "--arch", "gfx942"});
  EXPECT_EQ(checkup.exit_code, 0) << checkup;
  EXPECT_EQ(route_of(checkup.json().at("conformance")), "gfx942/64");
  EXPECT_THAT(column(checkup.json().at("checks"), "status"),
              ElementsAre("passed", "passed", "skipped", "skipped", "skipped", "passed"));
}

TEST_F(Arch, TheRepeatCommandRepeatsTheRoute) {
  add_task("task", "3");
  const json result = only_result(judge({}));
  EXPECT_EQ(result.at("settings").at("arch"), "gfx942");
  EXPECT_THAT(text_of(result, "repeat"), HasSubstr("--device cpu --arch gfx942 --wave-size 64"));
}

TEST_F(Arch, AStoredRunResumesByItsOwnRoute) {
  for (const std::string arch : {"host", "gfx1100"}) {
    const json first = judge({"--arch", arch, "--output", arch}).json();
    for (const char* device : {"auto", "cpu"}) {
      const Outcome again = judge({"--output", arch, "--resume", "--device", device});
      EXPECT_THAT(again.err, HasSubstr("1 results are kept"));
      EXPECT_EQ(route_of(again.json()), route_of(first));
    }
    const Outcome other = judge({"--output", arch, "--resume", "--arch", "gfx942"});
    EXPECT_EQ(other.exit_code, 2);
    EXPECT_THAT(other.err, HasSubstr("use that device (--arch " + arch));
  }
}

TEST_F(Arch, RunsOfTwoRoutesAreComparedButNeverMergedOrTakenForAGpu) {
  json on_gpu = judge({"--output", "gfx942"}).json();
  on_gpu["device"]["kind"] = "gpu";
  folder.write("gpu.json", on_gpu.dump());
  ASSERT_EQ(judge({"--arch", "host", "--output", "host"}).exit_code, 0);
  const Outcome compared = finish({"compare", "host", "gfx942"});
  EXPECT_EQ(compared.exit_code, 0) << compared;
  EXPECT_THAT(compared.out, HasSubstr("OLD ran with --arch host and NEW with --arch gfx942"));
  for (const Words& command :
       {Words{"compare", "gpu.json"}, Words{"report", "gpu.json"}, Words{"report", "host"}}) {
    const Outcome refused = finish(command + Words{"gfx942"});
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, AllOf(HasSubstr("different devices"), HasSubstr("CPU device as")));
  }
}

TEST_F(Arch, TunedChoicesApplyAcrossRoutesButNeverNameAGpu) {
  folder.write("task/kernel.hip", kernel_times("FACTOR", "#pragma kbench tune FACTOR 3 2"));
  ASSERT_EQ(finish({"tune", "task", "--arch", "gfx942"}).exit_code, 0);
  json file = json::parse(file_bytes(at("task/kernel.tuned.json")));
  EXPECT_THAT(column(file.at("choices"), "arch"), ElementsAre("cpu-wave64-gfx942"));

  const auto applies = [&](const std::string& made_for, const std::string& arch) {
    file["choices"][0]["arch"] = made_for;
    folder.write("task/kernel.tuned.json", file.dump());
    return judge({"--tuned", "--arch", arch}).exit_code == 0;
  };
  for (const char* made_for : {"cpu-wave64-gfx942", "cpu-wave64", "gfx942"}) {
    EXPECT_TRUE(applies(made_for, "gfx942")) << made_for;
  }
  for (const char* made_for : {"cpu-wave64-gfx950", "cpu-wave32", "gfx90a"}) {
    EXPECT_FALSE(applies(made_for, "gfx942")) << made_for;
  }
  EXPECT_TRUE(applies("cpu-wave64-gfx942", "host"));
  EXPECT_FALSE(applies("gfx942", "host"));
}

}  // namespace
}  // namespace kbench::test::arch_option
