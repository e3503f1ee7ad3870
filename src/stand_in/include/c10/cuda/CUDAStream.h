#pragma once

#include <c10/core/DeviceGuard.h>
#include <c10/cuda/CUDAFunctions.h>

// Work is replayed in order on one stream, so a stream is only a name.
namespace c10::cuda {
inline namespace kbench_stand_in {

class CUDAStream {
 public:
  CUDAStream(cudaStream_t stream, DeviceIndex) : stream_(stream) {}

  operator cudaStream_t() const { return stream_; }
  cudaStream_t stream() const { return stream_; }
  long id() const { return reinterpret_cast<long>(stream_); }
  DeviceIndex device_index() const { return 0; }
  DeviceType device_type() const { return DeviceType::CUDA; }
  Device device() const { return {DeviceType::CUDA, 0}; }
  bool query() const { return true; }
  int priority() const { return 0; }
  void synchronize() const {}
  CUDAStream unwrap() const { return *this; }
  CUDAStream hip_stream() const { return *this; }

 private:
  cudaStream_t stream_;
};

inline CUDAStream getDefaultCUDAStream(DeviceIndex = -1) { return {nullptr, 0}; }
inline CUDAStream getCurrentCUDAStream(DeviceIndex = -1) { return {nullptr, 0}; }
inline void setCurrentCUDAStream(CUDAStream) {}
inline CUDAStream getStreamFromExternal(cudaStream_t stream, DeviceIndex) { return {stream, 0}; }
inline CUDAStream getStreamFromPool(int = 0, DeviceIndex = -1) {
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  return {stream, 0};
}

}  // namespace kbench_stand_in
}  // namespace c10::cuda

#define HIPStream CUDAStream
#define getCurrentHIPStream getCurrentCUDAStream
#define getDefaultHIPStream getDefaultCUDAStream
#define setCurrentHIPStream setCurrentCUDAStream
#define HIPStreamMasqueradingAsCUDA CUDAStream
#define getCurrentHIPStreamMasqueradingAsCUDA getCurrentCUDAStream
#define getDefaultHIPStreamMasqueradingAsCUDA getDefaultCUDAStream
#define setCurrentHIPStreamMasqueradingAsCUDA setCurrentCUDAStream
#define getStreamFromPoolMasqueradingAsCUDA getStreamFromPool
#define getStreamFromExternalMasqueradingAsCUDA getStreamFromExternal
