#pragma once

#include <kbench/cuda/unsupported.h>

// The parts of the runtime API that a plan cannot hold, with the types that lead up to each call.
// clang-format off
#define KBENCH_BOTH(name, kind) \
  KBENCH_UNSUPPORTED(cudaError_t, cuda##name, kind) KBENCH_UNSUPPORTED(cudaError_t, hip##name, kind)
#define KBENCH_GRAPH(name) KBENCH_BOTH(name, "which makes or runs a graph")
#define KBENCH_TEXTURE(name) KBENCH_BOTH(name, "which is for textures")
#define KBENCH_SHARED(name) KBENCH_BOTH(name, "which is for memory that host and device share")
inline namespace kbench_stand_in {
KBENCH_BOTH(LaunchCooperativeKernel, "a cooperative launch")
KBENCH_BOTH(LaunchKernelEx, "a launch with attributes")
KBENCH_BOTH(LaunchKernelExC, "a launch with attributes")
KBENCH_BOTH(LaunchHostFunc, "which runs host code on a stream")
KBENCH_BOTH(StreamAddCallback, "which runs host code on a stream")
KBENCH_BOTH(DeviceSetLimit, "which changes the device's settings")
KBENCH_BOTH(DeviceReset, "which resets the device")
KBENCH_GRAPH(StreamBeginCapture) KBENCH_GRAPH(StreamEndCapture) KBENCH_GRAPH(GraphCreate)
KBENCH_GRAPH(GraphInstantiate) KBENCH_GRAPH(GraphInstantiateWithFlags) KBENCH_GRAPH(GraphLaunch)
KBENCH_GRAPH(GraphDestroy) KBENCH_GRAPH(GraphExecDestroy)
KBENCH_TEXTURE(CreateTextureObject) KBENCH_TEXTURE(DestroyTextureObject)
KBENCH_TEXTURE(MallocArray) KBENCH_TEXTURE(FreeArray) KBENCH_TEXTURE(Memcpy2DToArray)
KBENCH_SHARED(MallocManaged) KBENCH_SHARED(MemPrefetchAsync) KBENCH_SHARED(HostRegister)
KBENCH_SHARED(HostUnregister) KBENCH_SHARED(HostGetDevicePointer)
}  // namespace kbench_stand_in
#undef KBENCH_SHARED
#undef KBENCH_TEXTURE
#undef KBENCH_GRAPH
#undef KBENCH_BOTH

#define KBENCH_TYPES(api)                                                                          \
  using api##Graph_t = struct CUgraph_st*;                                                         \
  using api##GraphExec_t = struct CUgraphExec_st*;                                                 \
  using api##Array_t = struct cudaArray*;                                                          \
  using api##TextureObject_t = unsigned long long;                                                 \
  enum api##StreamCaptureMode {                                                                    \
    api##StreamCaptureModeGlobal, api##StreamCaptureModeThreadLocal, api##StreamCaptureModeRelaxed \
  };                                                                                               \
  enum api##Limit { api##LimitStackSize, api##LimitPrintfFifoSize, api##LimitMallocHeapSize };     \
  enum api##ChannelFormatKind {                                                                    \
    api##ChannelFormatKindSigned, api##ChannelFormatKindUnsigned, api##ChannelFormatKindFloat      \
  };                                                                                               \
  enum api##ResourceType {                                                                         \
    api##ResourceTypeArray, api##ResourceTypeLinear = 2, api##ResourceTypePitch2D                  \
  };                                                                                               \
  enum api##TextureAddressMode {                                                                   \
    api##AddressModeWrap, api##AddressModeClamp, api##AddressModeMirror, api##AddressModeBorder    \
  };                                                                                               \
  enum api##TextureFilterMode { api##FilterModePoint, api##FilterModeLinear };                     \
  enum api##TextureReadMode { api##ReadModeElementType, api##ReadModeNormalizedFloat };            \
  struct api##ChannelFormatDesc { int x, y, z, w; api##ChannelFormatKind f; };                     \
  struct api##ResourceDesc {                                                                       \
    api##ResourceType resType;                                                                     \
    union {                                                                                        \
      struct { api##Array_t array; } array;                                                        \
      struct { void* devPtr; api##ChannelFormatDesc desc; size_t sizeInBytes; } linear;            \
      struct { void* devPtr; api##ChannelFormatDesc desc; size_t width, height, pitchInBytes; } pitch2D; \
    } res;                                                                                         \
  };                                                                                               \
  struct api##TextureDesc {                                                                        \
    api##TextureAddressMode addressMode[3];                                                        \
    api##TextureFilterMode filterMode;                                                             \
    api##TextureReadMode readMode;                                                                 \
    int normalizedCoords;                                                                          \
  };                                                                                               \
  template <class = void, class... Bits>                                                           \
  api##ChannelFormatDesc api##CreateChannelDesc(Bits...) { return {}; }
KBENCH_TYPES(cuda)
KBENCH_TYPES(hip)
#undef KBENCH_TYPES

enum cudaLaunchAttributeID {
  cudaLaunchAttributeCooperative = 2, cudaLaunchAttributeClusterDimension = 4,
  cudaLaunchAttributeProgrammaticStreamSerialization = 6
};
struct cudaLaunchAttribute {
  cudaLaunchAttributeID id;
  union { int cooperative, programmaticStreamSerializationAllowed; uint3 clusterDim; } val;
};
struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
};
// clang-format on
