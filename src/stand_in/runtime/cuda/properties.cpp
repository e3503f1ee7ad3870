#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "calls.h"
#include "connection.h"

namespace kbench::stand_in {
namespace {

int clamped_to_int(const Json& number) {
  return static_cast<int>(std::min<std::int64_t>(number.get<std::int64_t>(), INT_MAX));
}

// sm_90a is 9.0 and sm_120 is 12.0; gfx90a is 9.0 and gfx1100 is 11.0. The CPU device is a gfx942.
int capability_of(const std::string& arch) {
  if (arch.rfind("sm_", 0) == 0) return std::atoi(arch.c_str() + 3);
  if (arch.rfind("gfx", 0) != 0) return 94;
  const std::string number = arch.substr(3, arch.find(':') - 3);
  return std::atoi(number.substr(0, number.size() - 1).c_str());
}

void describe_compute_unit(cudaDeviceProp& device, bool is_nvidia) {
  // Only NVIDIA's data-centre chips, which are x.0, hold as many threads as AMD's.
  const bool is_large = !is_nvidia || device.major < 7 || device.major == 10 ||
                        (device.minor == 0 && device.major < 10);
  const int few_threads = device.major == 7 ? 1024 : 1536;
  device.maxThreadsPerMultiProcessor = is_large ? 2048 : few_threads;
  device.maxBlocksPerMultiProcessor = is_large ? 32 : 16;
  device.regsPerBlock = 65536;
  device.regsPerMultiprocessor = is_nvidia ? 65536 : 131072;
  device.reservedSharedMemPerBlock = is_nvidia && device.major >= 8 ? 1024 : 0;
  device.sharedMemPerBlock = device.sharedMemPerBlockOptin;
  if (is_nvidia) device.sharedMemPerBlock = std::min<size_t>(device.sharedMemPerBlock, 48 << 10);
  device.sharedMemPerMultiprocessor = device.maxSharedMemoryPerMultiProcessor =
      device.sharedMemPerBlockOptin + device.reservedSharedMemPerBlock;
}

cudaDeviceProp describe_device(const Json& stated) {
  cudaDeviceProp device{};
  const std::string arch = stated.at("arch");
  arch.copy(device.name, sizeof device.name - 1);
  arch.copy(device.gcnArchName, sizeof device.gcnArchName - 1);
  device.major = capability_of(arch) / 10;
  device.minor = capability_of(arch) % 10;
  device.multiProcessorCount = stated.at("compute_units");
  device.warpSize = stated.at("wave_size");
  device.maxThreadsPerBlock = stated.at("threads_per_block");
  for (size_t axis = 0; axis < 3; ++axis) {
    device.maxThreadsDim[axis] = clamped_to_int(stated.at("block").at(axis));
    device.maxGridSize[axis] = clamped_to_int(stated.at("grid").at(axis));
  }
  device.sharedMemPerBlockOptin = stated.at("shared_bytes");
  describe_compute_unit(device, stated.at("platform") == "nvidia");
  device.concurrentKernels = device.unifiedAddressing = 1;
  // cooperativeLaunch stays 0, so code that asks takes its other path, which can be recorded.

  // Nominal: the target does not state these.
  device.totalGlobalMem = size_t{64} << 30;
  device.totalConstMem = 64 << 10;
  device.l2CacheSize = 32 << 20;
  device.memoryBusWidth = 4096;
  device.clockRate = device.memoryClockRate = 1'500'000;
  return device;
}

int attribute_of(const cudaDeviceProp& device, cudaDeviceAttr attribute) {
  const auto as_int = [](size_t bytes) { return static_cast<int>(bytes); };
  // clang-format off
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock: return device.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX: return device.maxThreadsDim[0];
    case cudaDevAttrMaxBlockDimY: return device.maxThreadsDim[1];
    case cudaDevAttrMaxBlockDimZ: return device.maxThreadsDim[2];
    case cudaDevAttrMaxGridDimX: return device.maxGridSize[0];
    case cudaDevAttrMaxGridDimY: return device.maxGridSize[1];
    case cudaDevAttrMaxGridDimZ: return device.maxGridSize[2];
    case cudaDevAttrMaxSharedMemoryPerBlock: return as_int(device.sharedMemPerBlock);
    case cudaDevAttrTotalConstantMemory: return as_int(device.totalConstMem);
    case cudaDevAttrWarpSize: return device.warpSize;
    case cudaDevAttrMaxRegistersPerBlock: return device.regsPerBlock;
    case cudaDevAttrClockRate: return device.clockRate;
    case cudaDevAttrMultiProcessorCount: return device.multiProcessorCount;
    case cudaDevAttrMemoryClockRate: return device.memoryClockRate;
    case cudaDevAttrGlobalMemoryBusWidth: return device.memoryBusWidth;
    case cudaDevAttrL2CacheSize: return device.l2CacheSize;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return device.maxThreadsPerMultiProcessor;
    case cudaDevAttrComputeCapabilityMajor: return device.major;
    case cudaDevAttrComputeCapabilityMinor: return device.minor;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return as_int(device.sharedMemPerMultiprocessor);
    case cudaDevAttrMaxRegistersPerMultiprocessor: return device.regsPerMultiprocessor;
    case cudaDevAttrCooperativeLaunch: return device.cooperativeLaunch;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return as_int(device.sharedMemPerBlockOptin);
    case cudaDevAttrMaxBlocksPerMultiprocessor: return device.maxBlocksPerMultiProcessor;
  }
  // clang-format on
  report_unsupported("cudaDeviceGetAttribute(), of attribute " + std::to_string(attribute));
}

}  // namespace

const cudaDeviceProp& device_properties() {
  static const cudaDeviceProp device = describe_device(target());
  return device;
}

}  // namespace kbench::stand_in

inline namespace kbench_stand_in {

cudaError_t cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  return device == 0 ? cudaSuccess : kbench::stand_in::fail_with(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (const cudaError_t error = cudaSetDevice(device)) return error;
  *properties = kbench::stand_in::device_properties();
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (const cudaError_t error = cudaSetDevice(device)) return error;
  *value = kbench::stand_in::attribute_of(kbench::stand_in::device_properties(), attribute);
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  *free = *total = kbench::stand_in::device_properties().totalGlobalMem;
  return cudaSuccess;
}

}  // namespace kbench_stand_in
