#pragma once

#include <kbench/cuda/api.h>

// The overloads for C++, which take a typed pointer, a variable or a kernel for a void*.
// clang-format off
inline namespace kbench_stand_in {

template <class Type> cudaError_t cudaMalloc(Type** address, size_t bytes) {
  return cudaMalloc((void**)address, bytes);
}
template <class Type> cudaError_t cudaMallocAsync(Type** address, size_t bytes, cudaStream_t stream) {
  return cudaMallocAsync((void**)address, bytes, stream);
}
template <class Type>
cudaError_t cudaMallocPitch(Type** address, size_t* pitch, size_t width, size_t height) {
  return cudaMallocPitch((void**)address, pitch, width, height);
}
template <class Type> cudaError_t cudaMallocHost(Type** address, size_t bytes, unsigned flags = 0) {
  return cudaMallocHost((void**)address, bytes, flags);
}
template <class Type> cudaError_t cudaHostAlloc(Type** address, size_t bytes, unsigned flags) {
  return cudaHostAlloc((void**)address, bytes, flags);
}

template <class Type> cudaError_t cudaGetSymbolAddress(void** address, const Type& symbol) {
  return cudaGetSymbolAddress(address, (const void*)&symbol);
}
template <class Type> cudaError_t cudaGetSymbolSize(size_t* bytes, const Type& symbol) {
  return cudaGetSymbolSize(bytes, (const void*)&symbol);
}
template <class Type>
cudaError_t cudaMemcpyToSymbol(const Type& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}
template <class Type>
cudaError_t cudaMemcpyToSymbolAsync(const Type& symbol, const void* from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return cudaMemcpyToSymbolAsync((const void*)&symbol, from, bytes, offset, kind, stream);
}
template <class Type>
cudaError_t cudaMemcpyFromSymbol(void* to, const Type& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}
template <class Type>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const Type& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, bytes, offset, kind, stream);
}

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared_bytes, stream);
}
template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute((const void*)kernel, attribute, value);
}
template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
  return cudaFuncGetAttributes(attributes, (const void*)kernel);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel, int threads,
                                                          size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads, shared_bytes);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel* kernel, int threads,
                                                                   size_t shared_bytes, unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel* kernel,
                                               size_t shared_bytes = 0, int most_threads = 0) {
  return cudaOccupancyMaxPotentialBlockSize(blocks, threads, (const void*)kernel, shared_bytes, most_threads);
}

}  // namespace kbench_stand_in
// clang-format on
