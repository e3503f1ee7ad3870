#include "gpu/amd_driver.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/scratch_folder.h"

namespace kbench {
namespace {

using testing::HasSubstr;

// The files of a machine with a card in two partitions, and a whole one whose function is not 0.
class AmdMachine : public testing::Test {
 protected:
  AmdMachine() {
    add_card("0000:05:00.0", "0x74a1");
    add_card("0001:c5:02.1", "0x744c");
    add_card("0001:c5:02.0", "0x744c");
    root.write("sys/bus/pci/devices/0000:05:00.1/vendor", "0x1002\n");  // Not a GPU.
    add_node(0, 0, 0, 0);                                               // The processor.
    add_node(1, 111, 0, 0x0500);
    add_node(2, 222, 0, 0x0501);
    add_node(3, 333, 1, 0xc511);
    root.write("sys/class/kfd/kfd/topology/nodes/4/properties", "");
    root.write("proc/self/comm", "kbench\n");
  }

  void add_card(const std::string& address, const std::string& device) const {
    const std::string entry = "sys/bus/pci/devices/" + address;
    root.write(entry + "/drm/renderD128/dev", "226:128\n");
    root.write(entry + "/vendor", "0x1002\n");
    root.write(entry + "/device", device + "\n");
    root.write(entry + "/revision", "0xc8\n");
  }

  void add_node(int number, int gpu_id, int domain, int location) const {
    const std::string node = fmt::format("sys/class/kfd/kfd/topology/nodes/{}/", number);
    root.write(node + "gpu_id", fmt::format("{}\n", gpu_id));
    root.write(node + "properties",
               fmt::format("unique_id 18446744073709551615\nlocation_id {}\ndomain {}\n", location,
                           domain));
  }

  // Without a name, it is outside this container.
  void add_user(int process, int gpu_id, const std::string& name = "") const {
    for (int queue = 0; queue < 2; ++queue) {
      root.write(fmt::format("sys/class/kfd/kfd/proc/{}/queues/{}/gpuid", process, queue),
                 std::to_string(gpu_id));
    }
    if (!name.empty()) root.write(fmt::format("proc/{}/comm", process), name + "\n");
  }

  // Root may open anything.
  [[nodiscard]] std::string advice_to_a_user() const {
    EXPECT_EQ(chmod(root.path().c_str(), 0711), 0);
    const uid_t own = geteuid();
    EXPECT_EQ(seteuid(own == 0 ? 65534 : own), 0);
    std::string advice = driver.access_advice();
    EXPECT_EQ(seteuid(own), 0);
    return advice;
  }

  void add_device_file(const std::string& name, unsigned mode) const {
    const std::string path = root.write("dev/" + name, "");
    std::filesystem::permissions(path, static_cast<std::filesystem::perms>(mode));
    EXPECT_EQ(chown(path.c_str(), geteuid(), geteuid() == 0 ? 54321 : getegid()), 0);
  }

  test::ScratchFolder root;
  AmdDriver driver{root.path()};
};

TEST_F(AmdMachine, PartitionsBelongToTheirCard) {
  for (const char* partition : {"0000:05:00.0", "0000:05:00.1", "0000:05:00.7"}) {
    EXPECT_EQ(driver.card_of(partition), "0000:05:00.0");
    EXPECT_EQ(driver.pci_id(partition), "1002:74a1:c8");
  }
  EXPECT_EQ(driver.card_of("0001:C5:02.1"), "0001:c5:02.1");
  EXPECT_EQ(driver.pci_id("0000:99:00.0"), "");
}

TEST_F(AmdMachine, OnlyAnotherProgramWithAQueueOnTheCardIsAnotherUser) {
  add_user(10, 111, "kbench");
  add_user(11, 111, "kbench");
  add_user(12, 333, "python3");
  root.write("sys/class/kfd/kfd/proc/13/vram_111", "0\n");
  EXPECT_FALSE(driver.has_other_users("0000:05:00.0"));
  add_user(14, 222, "python3");
  EXPECT_TRUE(driver.has_other_users("0000:05:00.0"));
}

TEST_F(AmdMachine, InAContainerOneUnknownUserIsKbenchItself) {
  add_user(4000, 333);
  EXPECT_FALSE(driver.has_other_users("0001:c5:02.1"));
  add_user(4001, 333);
  EXPECT_TRUE(driver.has_other_users("0001:c5:02.1"));
}

TEST_F(AmdMachine, SaysWhatKeepsAUserFromTheGpu) {
  EXPECT_THAT(advice_to_a_user(), HasSubstr("--device /dev/kfd --device /dev/dri"));
  add_device_file("dri/renderD128", 0060);
  add_device_file("dri/renderD129", 0060);
  add_device_file("kfd", 0060);
  EXPECT_THAT(advice_to_a_user(), testing::AllOf(HasSubstr("dev/kfd: run `sudo usermod -aG "),
                                                 HasSubstr("--group-add ")));
  std::filesystem::permissions(root.path() / "dev/kfd", std::filesystem::perms::all);
  EXPECT_THAT(advice_to_a_user(), HasSubstr("may not open " + root.path().string() + "/dev/dri/r"));
  std::filesystem::permissions(root.path() / "dev/dri/renderD129", std::filesystem::perms::all);
  EXPECT_EQ(advice_to_a_user(), "");
}

TEST(AmdDriver, WithoutItNothingIsKnownOrAdvised) {
  const test::ScratchFolder empty;
  const AmdDriver driver(empty.path());
  EXPECT_FALSE(driver.has_other_users("0000:05:00.0"));
  EXPECT_EQ(driver.access_advice(), "");
}

}  // namespace
}  // namespace kbench
