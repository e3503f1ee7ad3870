#include "mock_machine.h"

namespace kbench::test {
namespace {

constexpr const char* kOfPython3 = "site/torch";

class BuildScript : public testing::Test {
 protected:
  // Builds, and returns the prefix of the LibTorch that it took.
  std::string torch_after(const Words& options = {}, const Words& variables = {}) {
    last_ = machine_.build(options, variables);
    EXPECT_EQ(last_.exit_code, 0) << last_;
    const std::string torch = machine_.setting("KBENCH_TORCH_ROOT");
    return torch.substr(0, torch.rfind("/site/torch"));
  }

  void expect_refusal(const Words& options, const std::string& words,
                      const Words& variables = {}) const {
    const Outcome outcome = machine_.build(options, variables);
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_THAT(machine_.calls(), Not(HasSubstr("cmake")));
  }

  void expect_no_download() const {
    EXPECT_THAT(machine_.calls(), AllOf(Not(HasSubstr("micromamba")), Not(HasSubstr("pip"))));
  }

  const std::string own_ = "home/.local/share/kbench/";
  const std::string shared_ = "usr/local/lib/kbench/";
  const Words as_root_{"EUID=0"};
  MockMachine machine_;
  Outcome last_;
};

TEST_F(BuildScript, TakesAnNvidiaCardOverTheGraphicsInARyzen) {
  for (const int target : {90012, 100306, 110003, 110500}) machine_.add_amd_gpu(target);
  EXPECT_EQ(torch_after(), own_ + "torch-amd");
  machine_.add_file("dev/nvidia0");
  EXPECT_EQ(torch_after(), own_ + "torch-nvidia");
  machine_.add_amd_gpu(110000);
  EXPECT_EQ(torch_after(), own_ + "torch-amd");
}

TEST_F(BuildScript, IgnoresTheHostsAmdCardInAContainerThatWasNotGivenIt) {
  machine_.add_amd_gpu(90402);
  machine_.prepare("rm dev/kfd");
  EXPECT_EQ(torch_after(), own_ + "torch");
}

TEST_F(BuildScript, OnALoginNodeAsksForTheVendorUnlessRocmIsThere) {
  machine_.add_program("sbatch", "");
  EXPECT_EQ(torch_after(), own_ + "torch");
  EXPECT_THAT(last_.err, HasSubstr("--vendor amd"));
  machine_.add_file("opt/rocm/bin/rocminfo");
  EXPECT_EQ(torch_after(), own_ + "torch-amd");
  machine_.prepare("rm bin/sbatch");
  EXPECT_EQ(torch_after(), own_ + "torch");
}

TEST_F(BuildScript, RemembersTheVendorAndPassesOverATorchForAnother) {
  machine_.prepare("bin/add_torch . 2.10.0+cpu");
  machine_.add_file("dev/nvidia0");
  EXPECT_EQ(torch_after(), kOfPython3);
  EXPECT_THAT(last_.err, HasSubstr("cannot use NVIDIA GPUs"));
  EXPECT_EQ(torch_after({"--vendor", "amd"}), own_ + "torch-amd");
  EXPECT_THAT(machine_.calls(), HasSubstr("/rocm7.2 torch==2.12.1.*"));
  EXPECT_EQ(torch_after(), own_ + "torch-amd");
  expect_no_download();
  EXPECT_EQ(torch_after({}, {"KBENCH_VENDOR=nvidia"}), own_ + "torch-nvidia");
  EXPECT_EQ(torch_after({"--vendor=auto"}), kOfPython3);
}

TEST_F(BuildScript, RemembersTheReleaseAndInstallsItOnlyIfItIsMissing) {
  machine_.prepare("bin/add_torch . 2.12.0+rocm7.14.0");
  EXPECT_EQ(torch_after({"--torch", "2.12"}), kOfPython3);
  EXPECT_EQ(torch_after({"--torch=2.12+rocm7.1"}), own_ + "torch-amd-2.12+rocm7.1");
  EXPECT_THAT(machine_.calls(), HasSubstr("/rocm7.1 torch==2.12.*"));
  EXPECT_EQ(torch_after({}, {"KBENCH_TORCH=2.11"}), own_ + "torch-2.11");
  EXPECT_EQ(torch_after(), own_ + "torch-2.11");
  EXPECT_EQ(torch_after({"--torch", "auto", "--libtorch", "private"}), own_ + "torch");
  EXPECT_EQ(torch_after({"--torch", "2.10"}), own_ + "torch");
  expect_no_download();
}

TEST_F(BuildScript, TheLaterOfAFolderAndAReleaseCounts) {
  machine_.prepare("bin/add_torch mine 2.10.0");
  EXPECT_EQ(torch_after({"--torch", "2.11"}), own_ + "torch-2.11");
  EXPECT_EQ(torch_after({"--libtorch=" + machine_.path("mine/site/torch")}), "mine");
  EXPECT_EQ(torch_after(), "mine");
  EXPECT_EQ(torch_after({"--torch", "2.11"}), own_ + "torch-2.11");
}

TEST_F(BuildScript, KeepsAnOlderWheelAndWarnsWhereItMayCrash) {
  machine_.prepare(
      fmt::format("bin/add_torch {0} 2.10.0+rocm7.0; touch {0}/.complete", own_ + "torch-amd"));
  machine_.add_amd_gpu(90402);
  EXPECT_EQ(torch_after(), own_ + "torch-amd");
  EXPECT_THAT(last_.err, Not(HasSubstr("--torch")));
  machine_.add_amd_gpu(110501);
  EXPECT_EQ(torch_after(), own_ + "torch-amd");
  EXPECT_THAT(last_.err, HasSubstr("--torch 2.12.1+rocm7.2"));
}

TEST_F(BuildScript, RefusesBadChoicesAndForgetsThem) {
  expect_refusal({"--vendor", "intel"}, "not intel");
  expect_refusal({"--vendor"}, "--vendor needs a value");
  expect_refusal({"--torch", "../2.12"}, "not ../2.12");
  expect_refusal({"--torch", "2.8"}, "2.9 or later");
  expect_refusal({"--torch", "2.12+rocm7.2", "--vendor", "nvidia"}, "not for --vendor nvidia");
  expect_refusal({"--torch", "2.12", "--libtorch", "folder"}, "cannot go with --libtorch");
  expect_refusal({"--vendor", "amd"}, "installed for --vendor amd", {"KBENCH_OFFLINE=1"});
  EXPECT_EQ(torch_after(), own_ + "torch");
}

TEST_F(BuildScript, TakesHipsHeadersFromAWheel) {
  machine_.prepare("bin/add_torch . 2.12.1+rocm7.2; rm -r usr/include");
  expect_refusal({"--vendor", "amd"}, "HIP's headers were not found");

  machine_.add_file("site/triton/backends/amd/include/hip/hip_runtime_api.h");
  torch_after();
  EXPECT_EQ(machine_.setting("KBENCH_HIP_INCLUDE"), "site/triton/backends/amd/include");
  EXPECT_THAT(last_.err, Not(HasSubstr("libamdhip64-dev")));

  for (const std::string rocm : {"opt/rocm", "site/_rocm_sdk_core"}) {
    machine_.add_file(rocm + "/include/hip/hip_runtime_api.h");
    machine_.add_file(rocm + "/lib/libhiprtc.so.7");
    torch_after();
    EXPECT_EQ(machine_.setting("KBENCH_HIP_INCLUDE"), rocm + "/include");
    EXPECT_EQ(machine_.setting("KBENCH_HIPRTC_DIR"), rocm + "/lib");
  }
}

TEST_F(BuildScript, GetsANewerCompilerThanGcc11) {
  torch_after();
  machine_.add_compiler("g++", "11");
  expect_refusal({}, "apt-get install -y g++-12");
  expect_refusal({}, "but CXX is g++ 11", {"CXX=g++"});

  machine_.add_compiler("packed", "12.3.0");
  machine_.add_program("apt-get", R"([[ $* != *g++-12 ]] || ln -s packed "$PATH/g++-12")");
  torch_after({}, as_root_);
  EXPECT_EQ(machine_.setting("CMAKE_CXX_COMPILER"), "g++-12");
}

TEST_F(BuildScript, SaysWhyWhatItBuiltDoesNotStart) {
  machine_.add_program("built", "echo 'libhipblas.so.3: cannot open shared object' >&2; exit 127");
  EXPECT_EQ(machine_.build({"--configure-only"}).exit_code, 0);
  const Outcome outcome = machine_.build();
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("does not start"), HasSubstr("libhipblas.so.3")));
}

TEST_F(BuildScript, RootInstallsWhereEveryUserCanRead) {
  EXPECT_EQ(torch_after({}, as_root_), shared_ + "torch");
  EXPECT_EQ(machine_.setting("KBENCH_PYTHON"), shared_ + "torch/bin/python");
  EXPECT_EQ(machine_.setting("KBENCH_HIPRTC_DIR"), shared_ + "hiprtc/lib");
  machine_.prepare(R"sh(test -z "$(find usr/local/lib/kbench ! -perm -o=r)")sh");

  EXPECT_EQ(torch_after({}, as_root_ + Words{"KBENCH_DEPS=" + machine_.path("home/deps")}),
            "home/deps/torch");
  EXPECT_THAT(last_.err, HasSubstr("other users cannot enter"));
  EXPECT_EQ(torch_after({}, as_root_ + Words{"XDG_DATA_HOME=" + machine_.path("data")}),
            "data/kbench/torch");
}

TEST_F(BuildScript, RootSharesWhatItHasInItsHomeWithNoDownload) {
  EXPECT_EQ(torch_after(), own_ + "torch");
  const std::string before = "#!" + machine_.path(own_ + "torch/bin/python\n");
  machine_.add_file(own_ + "torch/bin/pip", before);

  EXPECT_EQ(torch_after({}, as_root_ + Words{"KBENCH_OFFLINE=1"}), shared_ + "torch");
  EXPECT_EQ(machine_.setting("KBENCH_HIPRTC_DIR"), shared_ + "hiprtc/lib");
  machine_.prepare(R"sh(test -z "$(find usr/local/lib/kbench ! -perm -o=r)")sh");
  EXPECT_EQ(file_bytes(machine_.path(shared_ + "torch/bin/pip")),
            "#!" + machine_.path(shared_ + "torch/bin/python\n"));
  EXPECT_EQ(file_bytes(machine_.path(own_ + "torch/bin/pip")), before);
}

TEST_F(BuildScript, RootMakesItsEnvironmentWithAPythonThatOthersCanRun) {
  machine_.prepare("mkdir usr/bin; cp bin/python3 usr/bin");
  torch_after({"--vendor", "amd"}, as_root_ + Words{"PYTHONHOME=" + machine_.path("home/.pyenv")});
  EXPECT_THAT(machine_.calls(), HasSubstr("/usr/bin/python3 -m venv"));
}

}  // namespace
}  // namespace kbench::test
