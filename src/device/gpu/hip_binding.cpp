#include <fmt/format.h>

#include <cstdlib>

#include "gpu/gpu_api.h"

#ifdef KBENCH_WITH_AMD
#include <hip/hip_runtime_api.h>

namespace kbench {
namespace {

// Skips the cache write-back that would be charged to what is timed. Headers before 6.0 lack it.
constexpr unsigned kEventDisableSystemFence = 0x20000000;
constexpr int kFirstVersionWithThatFlag = 60000000;

// HIP's headers overload these with templates, so decltype needs the C function picked out.
using HipMalloc = decltype(*static_cast<hipError_t (*)(void**, std::size_t)>(&hipMalloc));
using HipHostMalloc =
    decltype(*static_cast<hipError_t (*)(void**, std::size_t, unsigned)>(&hipHostMalloc));

SharedLibrary open_hip_runtime() {
  const char* rocm = std::getenv("ROCM_PATH");
  auto library = SharedLibrary::open(
      {"libamdhip64.so.8", "libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so",
       "libamdhip64.so.5"},
      {rocm != nullptr ? std::string(rocm) + "/lib" : "", "/opt/rocm/lib", KBENCH_HIPRTC_DIR});
  if (!library) throw MachineError("the HIP runtime, libamdhip64, was not found");
  return *library;
}

GpuApi::Failure classify_hip_error(int status) {
  switch (status) {
    case hipErrorOutOfMemory:
      return GpuApi::Failure::out_of_memory;
    case hipErrorInvalidValue:
    case hipErrorInvalidConfiguration:
    case hipErrorLaunchOutOfResources:
      return GpuApi::Failure::launch_refused;
    case hipErrorIllegalAddress:
    case hipErrorAssert:
    case hipErrorLaunchFailure:
    case hipErrorLaunchTimeOut:
      return GpuApi::Failure::kernel_fault;
    default:
      return GpuApi::Failure::other;
  }
}

void bind_hip_device_calls(GpuApi& api, const SharedLibrary& hip) {
  bind_call(api.init, KBENCH_IMPORT(hip, hipInit));
  bind_call(api.device_count, KBENCH_IMPORT(hip, hipGetDeviceCount));
  bind_call(api.device_name, KBENCH_IMPORT(hip, hipDeviceGetName));
  bind_call(api.device_bus_id, KBENCH_IMPORT(hip, hipDeviceGetPCIBusId));
  bind_call(api.device_memory, KBENCH_IMPORT(hip, hipDeviceTotalMem));
  bind_call(api.set_device, KBENCH_IMPORT(hip, hipSetDevice));
  bind_call(api.synchronize, KBENCH_IMPORT(hip, hipDeviceSynchronize));
  api.describe_target = [query = KBENCH_IMPORT(hip, hipGetDeviceProperties)](int index,
                                                                             DeviceInfo* info) {
    hipDeviceProp_t properties{};
    if (const hipError_t status = query(&properties, index); status != hipSuccess) {
      return static_cast<int>(status);
    }
    info->target = target_for_arch(properties.gcnArchName);
    info->target.wave_size = properties.warpSize;
    info->target.compute_units = properties.multiProcessorCount;
    info->target.limits.shared_bytes = static_cast<std::int64_t>(properties.sharedMemPerBlock);
    // The runtime reports one die's L2 and leaves out the Infinity Cache, of up to 256 MiB.
    info->cache_bytes = std::size_t{256} << 20;
    // Every card runs kernels side by side. A simulator that does not, and whose kernels reach the
    // host's memory, keeps in order with LibTorch on the CPU.
    if (properties.concurrentKernels == 0 && properties.pageableMemoryAccess != 0) {
      info->traits.uses_host_memory = info->traits.runs_on_host_cores = true;
      info->cache_bytes = static_cast<std::size_t>(properties.l2CacheSize);
    }
    return 0;
  };
}

}  // namespace

GpuApi bind_hip() {
  const SharedLibrary hip = open_hip_runtime();
  GpuApi api;
  bind_hip_device_calls(api, hip);

  bind_call(api.memory_info, KBENCH_IMPORT(hip, hipMemGetInfo));
  bind_call(api.allocate, hip.require<std::remove_reference_t<HipMalloc>>("hipMalloc"));
  bind_call(api.free, KBENCH_IMPORT(hip, hipFree));
  bind_call(api.allocate_host,
            hip.require<std::remove_reference_t<HipHostMalloc>>("hipHostMalloc"));
  bind_call(api.free_host, KBENCH_IMPORT(hip, hipHostFree));
  bind_call(api.set_bytes, KBENCH_IMPORT(hip, hipMemsetD8Async));
  bind_call(api.copy, KBENCH_IMPORT(hip, hipMemcpyDtoDAsync));
  bind_call(api.copy_to_host, KBENCH_IMPORT(hip, hipMemcpyDtoH));
  bind_call(api.copy_from_host, KBENCH_IMPORT(hip, hipMemcpyHtoD));

  bind_call(api.load_module, KBENCH_IMPORT(hip, hipModuleLoadData));
  bind_call(api.unload_module, KBENCH_IMPORT(hip, hipModuleUnload));
  bind_call(api.find_function, KBENCH_IMPORT(hip, hipModuleGetFunction));
  bind_call(api.find_global, KBENCH_IMPORT(hip, hipModuleGetGlobal));
  bind_call(api.launch, KBENCH_IMPORT(hip, hipModuleLaunchKernel));
  api.allow_dynamic_shared = [](void*, int) { return 0; };  // HIP needs no opt-in.

  bind_call(api.create_event, KBENCH_IMPORT(hip, hipEventCreateWithFlags));
  bind_call(api.destroy_event, KBENCH_IMPORT(hip, hipEventDestroy));
  bind_call(api.record_event, KBENCH_IMPORT(hip, hipEventRecord));
  bind_call(api.wait_event, KBENCH_IMPORT(hip, hipEventSynchronize));
  bind_call(api.elapsed_time, KBENCH_IMPORT(hip, hipEventElapsedTime));

  api.error_text = [text = KBENCH_IMPORT(hip, hipGetErrorString)](int status) -> std::string {
    return text(static_cast<hipError_t>(status));
  };
  api.classify = classify_hip_error;
  // Where ROCm 6 aborts on an error of the queue, ROCm 7 gives one status from then on.
  api.faults_if_sticky = {hipErrorInvalidValue, hipErrorInvalidSource, hipErrorInvalidKernelFile,
                          hipErrorUnknown};

  int version = 0;
  (void)KBENCH_IMPORT(hip, hipRuntimeGetVersion)(&version);
  api.version =
      fmt::format("HIP {}.{}.{}", version / 10000000, version / 100000 % 100, version % 100000);
  api.path = hip.path();
  api.mapped_memory_flags = hipHostMallocMapped | hipHostMallocCoherent;
  api.timing_event_flags = version >= kFirstVersionWithThatFlag ? kEventDisableSystemFence : 0;
  return api;
}

}  // namespace kbench

#else

kbench::GpuApi kbench::bind_hip() {
  throw MachineError(
      "AMD support was left out of this build, as HIP's headers were not found; install ROCm or "
      "libamdhip64-dev, and run scripts/build.sh again");
}

#endif
