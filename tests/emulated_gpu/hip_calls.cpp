// The part of libamdhip64 that kbench binds to.
#include <chrono>
#include <cstdio>
#include <cstring>

#include "emulated_gpu.h"

namespace {

using kbench::test::EmulatedGpu;
using Moment = std::chrono::steady_clock::time_point;

struct Card {
  const char* arch;
  int lanes;
  int compute_units;
};
constexpr std::array kCards{Card{"gfx942:sramecc+:xnack-", 64, 304}, Card{"gfx1100", 32, 48}};

EmulatedGpu& gpu() { return EmulatedGpu::instance(); }

template <class Work>
hipError_t queued(const Work& work) {
  return gpu().call([&] {
    work();
    return hipSuccess;
  });
}

template <class Value>
hipError_t give(Value* to, Value value) {
  *to = value;
  return hipSuccess;
}

// It became a pointer to const in HIP 7.
template <class Source>
Source source_of(hipError_t (*)(hipDeviceptr_t, Source, std::size_t));
using HostSource = decltype(source_of(hipMemcpyHtoD));

}  // namespace

hipError_t hipInit(unsigned /*flags*/) { return hipSuccess; }
hipError_t hipRuntimeGetVersion(int* version) { return give(version, HIP_VERSION); }
const char* hipGetErrorString(hipError_t error) { return gpu().error_text(error); }

hipError_t hipGetDeviceCount(int* count) { return give(count, static_cast<int>(kCards.size())); }
hipError_t hipDeviceSynchronize() { return gpu().wait(); }

hipError_t hipSetDevice(int /*device*/) {
  kbench::test::allocate_tensors_on_gpu();
  return hipSuccess;
}

hipError_t hipDeviceGetName(char* name, int room, hipDevice_t /*device*/) {
  std::snprintf(name, room, "Emulated GPU");
  return hipSuccess;
}

hipError_t hipDeviceGetPCIBusId(char* id, int room, int device) {
  std::snprintf(id, room, "ffff:%02x:00.0", device);
  return hipSuccess;
}

hipError_t hipDeviceTotalMem(std::size_t* bytes, hipDevice_t /*device*/) {
  return give(bytes, EmulatedGpu::kMemoryBytes);
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  const Card& card = kCards.at(device);
  *properties = {};
  std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s", card.arch);
  properties->warpSize = card.lanes;
  properties->multiProcessorCount = card.compute_units;
  properties->sharedMemPerBlock = 64 << 10;
  properties->l2CacheSize = 4 << 10;
  properties->pageableMemoryAccess = 1;
  return hipSuccess;
}

hipError_t hipMemGetInfo(std::size_t* free, std::size_t* total) {
  *free = gpu().free_bytes();
  return give(total, EmulatedGpu::kMemoryBytes);
}

hipError_t hipMalloc(void** data, std::size_t bytes) {
  return gpu().call([&] {
    *data = gpu().allocate(bytes);
    return *data != nullptr ? hipSuccess : hipErrorOutOfMemory;
  });
}

hipError_t hipFree(void* data) {
  return gpu().wait([&] { gpu().free(data); });
}

hipError_t hipHostMalloc(void** data, std::size_t bytes, unsigned /*flags*/) {
  return hipMalloc(data, bytes);
}
hipError_t hipHostFree(void* data) { return hipFree(data); }

hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, std::size_t bytes,
                            hipStream_t /*stream*/) {
  return queued([&] { std::memset(to, value, bytes); });
}
hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, std::size_t bytes,
                              hipStream_t /*stream*/) {
  return queued([&] { std::memmove(to, from, bytes); });
}
hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, std::size_t bytes) {
  return gpu().wait([&] { std::memcpy(to, from, bytes); });
}
hipError_t hipMemcpyHtoD(hipDeviceptr_t to, HostSource from, std::size_t bytes) {
  return gpu().wait([&] { std::memcpy(to, from, bytes); });
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  return queued([&] { *module = reinterpret_cast<hipModule_t>(gpu().load(image)); });
}

hipError_t hipModuleUnload(hipModule_t module) {
  const hipError_t status = gpu().wait();
  delete reinterpret_cast<EmulatedGpu::Module*>(module);
  return status;
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* symbol) {
  auto& [code, functions] = *reinterpret_cast<EmulatedGpu::Module*>(module);
  if (!code->has_kernel(symbol)) return hipErrorNotFound;
  return give(function,
              reinterpret_cast<hipFunction_t>(&(functions[symbol] = {code.get(), symbol})));
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* data, std::size_t* bytes, hipModule_t module,
                              const char* symbol) {
  const std::span found = reinterpret_cast<EmulatedGpu::Module*>(module)->code->variable(symbol);
  if (found.empty()) return hipErrorNotFound;
  *data = found.data();
  return give(bytes, found.size());
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y,
                                 unsigned grid_z, unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes, hipStream_t /*stream*/,
                                 void** arguments, void** /*extra*/) {
  constexpr std::size_t kMostArguments = 4096;  // The kernel says how many there are.
  return queued([&] {
    gpu().launch(*reinterpret_cast<EmulatedGpu::Function*>(function),
                 {.grid = {grid_x, grid_y, grid_z},
                  .block = {block_x, block_y, block_z},
                  .shared_bytes = shared_bytes,
                  .arguments = {arguments, kMostArguments}});
  });
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned /*flags*/) {
  return queued([&] { *event = reinterpret_cast<hipEvent_t>(new Moment); });
}

hipError_t hipEventDestroy(hipEvent_t event) {
  delete reinterpret_cast<Moment*>(event);
  return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t /*stream*/) {
  return queued([&] { *reinterpret_cast<Moment*>(event) = Moment::clock::now(); });
}

hipError_t hipEventSynchronize(hipEvent_t /*event*/) { return gpu().wait(); }

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  const std::chrono::duration<float, std::milli> elapsed =
      *reinterpret_cast<Moment*>(stop) - *reinterpret_cast<Moment*>(start);
  return give(milliseconds, elapsed.count());
}
