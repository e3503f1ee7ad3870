#include <algorithm>
#include <optional>

#include "calls.h"
#include "connection.h"

// The calls that take a kernel by its address.
namespace kbench::stand_in {
namespace {

constexpr int kSimdsPerUnit = 4;
constexpr int kRegistersPerLane = 512;
constexpr int kRegisterGranule = 8;
constexpr size_t kSharedGranule = 512;

std::optional<Json> ask_of_kernel(const void* kernel, Json request = Json::object()) {
  request["request"] = "parameters";
  request["kernel"] = library_place(kernel);
  if (request["kernel"].is_null()) return std::nullopt;
  return ask(std::move(request));
}

template <class Number>
Number rounded_up(Number number, Number granule) {
  return (number + granule - 1) / granule * granule;
}

// Erring low, since a grid that waits on its own blocks needs them all to be resident.
int resident_blocks(const cudaFuncAttributes& kernel, int threads, size_t dynamic_bytes) {
  const cudaDeviceProp& device = device_properties();
  const size_t shared_bytes = kernel.sharedSizeBytes + dynamic_bytes;
  if (threads > kernel.maxThreadsPerBlock || shared_bytes > device.sharedMemPerBlockOptin) return 0;
  const int registers = rounded_up(std::max(kernel.numRegs, 1), kRegisterGranule);
  const int waves = std::min(device.maxThreadsPerMultiProcessor / device.warpSize,
                             kSimdsPerUnit * (kRegistersPerLane / registers));
  const size_t taken = rounded_up(shared_bytes + device.reservedSharedMemPerBlock, kSharedGranule);
  return std::min(
      {device.maxBlocksPerMultiProcessor,
       waves * device.warpSize / rounded_up(threads, device.warpSize),
       static_cast<int>(device.sharedMemPerMultiprocessor / std::max<size_t>(taken, 1))});
}

}  // namespace
}  // namespace kbench::stand_in

inline namespace kbench_stand_in {
namespace runtime = kbench::stand_in;

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t) {
  const std::optional<runtime::Json> known = runtime::ask_of_kernel(kernel);
  if (!known) return runtime::fail_with(cudaErrorInvalidDeviceFunction);
  runtime::Json bytes = runtime::Json::array();
  for (const size_t size : known->at("sizes")) bytes.push_back(runtime::to_hex(*arguments++, size));
  runtime::ask({{"request", "launch"},
                {"kernel", runtime::library_place(kernel)},
                {"grid", {grid.x, grid.y, grid.z}},
                {"block", {block.x, block.y, block.z}},
                {"shared_bytes", shared_bytes},
                {"arguments", bytes}});
  return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
  if (static_cast<size_t>(value) > runtime::device_properties().sharedMemPerBlockOptin) {
    return runtime::fail_with(cudaErrorInvalidValue);
  }
  if (runtime::ask_of_kernel(kernel, {{"allow_shared_bytes", value}})) return cudaSuccess;
  return runtime::fail_with(cudaErrorInvalidDeviceFunction);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  const std::optional<runtime::Json> known = runtime::ask_of_kernel(kernel);
  if (!known) return runtime::fail_with(cudaErrorInvalidDeviceFunction);
  const cudaDeviceProp& device = runtime::device_properties();
  *attributes = {};
  attributes->sharedSizeBytes = known->value("shared_bytes", size_t{0});
  attributes->numRegs = known->value("registers", 0);
  attributes->maxThreadsPerBlock = known->value("max_threads", device.maxThreadsPerBlock);
  attributes->maxDynamicSharedSizeBytes =
      static_cast<int>(device.sharedMemPerBlock - attributes->sharedSizeBytes);
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, size_t shared_bytes) {
  if (threads <= 0) return runtime::fail_with(cudaErrorInvalidValue);
  cudaFuncAttributes attributes{};
  if (const cudaError_t error = cudaFuncGetAttributes(&attributes, kernel)) return error;
  *blocks = runtime::resident_blocks(attributes, threads, shared_bytes);
  return cudaSuccess;
}

// The largest block among those that keep the most threads resident.
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* kernel,
                                               size_t shared_bytes, int most_threads) {
  cudaFuncAttributes attributes{};
  if (const cudaError_t error = cudaFuncGetAttributes(&attributes, kernel)) return error;
  const cudaDeviceProp& device = runtime::device_properties();
  int limit = attributes.maxThreadsPerBlock;
  if (most_threads > 0) limit = std::min(limit, most_threads);
  *blocks = *threads = 0;
  for (int size = limit; size > 0; size = (size - 1) / device.warpSize * device.warpSize) {
    const int resident = runtime::resident_blocks(attributes, size, shared_bytes);
    if (resident * size <= *blocks * *threads) continue;
    *blocks = resident;
    *threads = size;
  }
  *blocks *= device.multiProcessorCount;
  return cudaSuccess;
}

}  // namespace kbench_stand_in
