#include <sys/syscall.h>

#include <csignal>
#include <fstream>

#include "cpu_fixture.h"
#include "kbench/process/confinement.h"

namespace kbench {
namespace {

constexpr const char* kFaultyKernels = R"(
  __global__ void fine(int* y) { y[0] = 1; }
  __global__ void write_past(int* y) { y[threadIdx.x + 1] = 1; }
  __global__ void read_before(int* y) { y[0] = y[-2000]; }
  __global__ void past_dynamic(int* y) { extern __shared__ int s[]; y[0] = s[threadIdx.x + 1]; }
  __global__ void past_static(int* y) { __shared__ int tile[60]; y[0] = tile[threadIdx.x]; }
  __global__ void into_padding(int* y) { __shared__ int odd[63]; odd[threadIdx.x] = 1; }
  __global__ void two_barriers(int* y) {
    if (threadIdx.x < 9) __syncthreads();
    __syncthreads();
  }
  __global__ void null(int* y) { int* p = y[0] ? y : nullptr; *p = 1; }
  __global__ void wild(int* y) { y[1L << 36] = 1; }
  __global__ void asserts(int* y) { assert(threadIdx.x != 5); }
  __global__ void traps(int* y) { __trap(); }
  __global__ void divides(int* y) { y[1] = 7 / y[0]; }
  __device__ int deeper(int* y, int n) { return n == y[0] ? 0 : deeper(y, n + 1) * y[n % 2]; }
  __global__ void recurses(int* y) { y[1] = deeper(y, 1); })";

TEST(CpuFaults, EachIsNamedAndLeavesTheDeviceUsable) {
  const struct {
    const char* kernel;
    Status status;
    const char* reason;
    const char* message;
  } faults[] = {
      {"write_past", Status::wrong, "out_of_bounds",
       "kernel write_past, block (0, 0, 0), thread (63, 0, 0): write past the end of output y (256 "
       "bytes), at byte offset 256"},
      {"read_before", Status::wrong, "out_of_bounds", "read before the start of output y"},
      {"past_dynamic", Status::wrong, "out_of_bounds",
       "read past the end of dynamic shared memory"},
      {"past_static", Status::wrong, "out_of_bounds",
       "thread (60, 0, 0): read past the end of __shared__ tile (240 bytes), at byte offset 240"},
      {"into_padding", Status::wrong, "out_of_bounds", "write past the end of __shared__ odd"},
      {"two_barriers", Status::wrong, "divergent_barrier",
       "thread (9, 0, 0): waits at the barrier at k.hip:10, while thread (0, 0, 0) waits at the "
       "one "
       "at k.hip:9"},
      {"null", Status::crashed, "fault", "null pointer"},
      {"wild", Status::crashed, "fault", "write at the illegal address"},
      {"asserts", Status::crashed, "fault", "(5, 0, 0): assertion `threadIdx.x != 5` failed"},
      {"traps", Status::crashed, "fault", "trap at k.hip:15"},
      {"divides", Status::crashed, "fault", "integer division by zero"},
      {"recurses", Status::crashed, "fault", "stack overflow"}};
  std::vector<std::string> names{"fine"};
  for (const auto& fault : faults) names.emplace_back(fault.kernel);
  CpuKernels kernels(kFaultyKernels, names);

  for (const auto& expected : faults) {
    SCOPED_TRACE(expected.kernel);
    try {
      kernels.run(expected.kernel, {1, 64, 256}, 64);
      ADD_FAILURE() << "no fault";
    } catch (const KernelFault& fault) {
      EXPECT_EQ(fault.status(), expected.status);
      EXPECT_EQ(fault.reason(), expected.reason);
      EXPECT_THAT(fault.what(), testing::HasSubstr(expected.message));
    }
    EXPECT_EQ(kernels.run("fine", {}, 1)[0], 1);
  }
}

TEST(CpuFaults, ASandboxRestsStoppedAndItsKillingIsTheMachinesFault) {
  CpuKernels kernels("__global__ void k(int* y) { y[0] = 1; }", {"k"});
  kernels.run("k", {}, 1);
  pid_t sandbox = 0;
  if (!(std::ifstream("/proc/thread-self/children") >> sandbox)) {
    GTEST_SKIP() << "this system does not list a process's children";
  }
  std::string stat;
  std::getline(std::ifstream("/proc/" + std::to_string(sandbox) + "/stat"), stat);
  EXPECT_THAT(stat, testing::HasSubstr(") T "));

  kill(sandbox, SIGKILL);
  EXPECT_THROW(kernels.run("k", {}, 1), MachineError);
  EXPECT_EQ(kernels.run("k", {}, 1)[0], 1);
}

// No source compiles to a system call, so the filter is tried directly, with invalid arguments.
TEST(CpuFaults, AConfinedProcessHasNoFilesNetworkProcessesOrSignals) {
  const auto confined_call = [](long number, long first) {
    forbid_system_calls(1000);
    syscall(number, first, 0L, 0L, 0L);
    _exit(0);
  };
  for (const long number : {SYS_openat, SYS_socket, SYS_execve, SYS_clone, SYS_tgkill, SYS_write}) {
    EXPECT_EXIT(confined_call(number, -1), testing::KilledBySignal(SIGSYS), "") << number;
  }
  EXPECT_EXIT(confined_call(SYS_write, STDERR_FILENO), testing::ExitedWithCode(0), "");
}

TEST(CpuMemory, BuffersAreAlignedBetweenGuardBands) {
  const auto device = open_cpu_device(64);
  for (const std::size_t bytes : {0, 1, 256, 4096, 100001}) {
    const auto buffer = device->allocate(bytes, "x");
    const Buffer::Extent extent = buffer->extent();
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(extent.data) % 256, 0U);
    EXPECT_EQ(extent.bytes, bytes);
    EXPECT_GE(extent.guard_before, 256U);
    EXPECT_EQ(extent.guard_after, (256 - bytes % 256) % 256);
  }
  EXPECT_THROW(device->allocate(device->info().memory_bytes + 1, "x"), OutOfMemory);
}

TEST(CpuConfinement, TheEnvironmentIsWipedForKernelsAlone) {
  const char* path = std::getenv("PATH");
  ASSERT_NE(path, nullptr);
  CpuKernels kernels("__global__ void k(int* y) { y[0] = 1 + *(const char*)" +
                         std::to_string(address_of(path)) + "; }",
                     {"k"});
  EXPECT_THAT(kernels.run("k", {}, 1), testing::ElementsAre(1));
  EXPECT_NE(*path, '\0');
}

}  // namespace
}  // namespace kbench
