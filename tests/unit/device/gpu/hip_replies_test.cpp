#include <gmock/gmock.h>

#include "gpu/gpu_api.h"
#include "kbench/device/gpu_device.h"

namespace kbench {
namespace {

// HIP's real table, with mocks in place of the calls that need a GPU.
class HipReplies : public testing::Test {
 protected:
  void SetUp() override {
    if (!survey_gpus(Platform::amd).built) GTEST_SKIP() << "built without HIP's headers";
    api = bind_hip();
    const auto reply = [this](auto...) { return sticky; };
    api.set_device = reply;
    api.synchronize = reply;
    api.load_module = reply;
    api.find_function = reply;
    api.wait_event = reply;
    api.launch = [this](auto...) { return sticky != 0 ? sticky : refusal; };
    api.create_event = [this](void**, unsigned flags) {
      event_flags.push_back(flags);
      return 0;
    };
    restart();
  }

  void restart() {
    sticky = refusal = 0;
    module.reset();
    device = open_gpu_device({.target = target_for_arch("gfx942")}, api);
    CodeObject code;
    code.kernels.emplace_back();
    module = device->load(code);
  }

  static std::string blame(const std::function<void()>& call) {
    try {
      call();
    } catch (const KernelFault& fault) {
      return std::string(to_string(fault.status()));
    } catch (const MachineError&) {
      return "machine_error";
    }
    return "";
  }

  int sticky = 0;
  int refusal = 0;
  std::vector<unsigned> event_flags;
  GpuApi api;
  std::unique_ptr<Device> device;
  std::unique_ptr<Module> module;
};

TEST_F(HipReplies, OnlyEventsThatTimeGoWithoutTheSystemFence) {
  api.timing_event_flags = 0x20000000;  // As from HIP 6.
  device->make_event();
  device->make_timing_event();
  EXPECT_THAT(event_flags, testing::ElementsAre(0, 0x20000000));
}

// Each status that ROCm 7 can give for an error of the queue.
TEST_F(HipReplies, AStatusThatSticksIsAKernelsFaultWhicheverCallHearsIt) {
  for (const int status : {1, 218, 300, 700, 719, 999}) {
    for (const bool launching : {false, true}) {
      restart();
      module->launch({});
      sticky = status;
      EXPECT_EQ(blame([&] { launching ? module->launch({}) : device->make_event()->wait(); }),
                "crashed")
          << status;
      EXPECT_FALSE(device->usable());
    }
  }
}

TEST_F(HipReplies, OtherFailuresKeepTheirMeaning) {
  module->launch({});
  refusal = 1;
  EXPECT_EQ(blame([&] { module->launch({}); }), "launch_error");
  EXPECT_TRUE(device->usable());
  sticky = 100;  // The device is gone.
  EXPECT_EQ(blame([&] { device->synchronize(); }), "machine_error");
  restart();
  sticky = 999;  // No kernel has run.
  EXPECT_EQ(blame([&] { device->synchronize(); }), "machine_error");
}

}  // namespace
}  // namespace kbench
