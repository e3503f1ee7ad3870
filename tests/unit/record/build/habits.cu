// A launcher that is written in as many ways as people write them.
#include <cuda_fp16.h>
#include <hip/hip_runtime.h>

#include <cstdint>
#include <vector>

#include "cuda_runtime.h"

#define DEVICE_INLINE static __device__ __forceinline__
#ifndef THREADS
#define THREADS 64
#endif

using namespace std;

enum class Mode { plain, twice };
constexpr int blocks_for(int n) { return (n + THREADS - 1) / THREADS; }
__constant__ float taps[3];
namespace counters {
static __device__ int calls;
}
static vector<int> history;

struct Padded {
  char tag;
  const float* from;

  explicit Padded(const vector<const float*>& all) : tag(7), from(all.at(0)) {}
  __device__ float at(int i) const { return __ldg(from + i) + threadIdx.y; }
};

struct Doubler {
  __host__ __device__ float operator()(float x) const { return 2 * x; }
};

DEVICE_INLINE float negated(float x) { return -__shfl_down(x, 0); }

__global__ void later(float* out, int n = 5);

namespace {
template <class Op, Mode kMode, std::int64_t kShift, unsigned kThreads = THREADS>
__global__ void __launch_bounds__(kThreads) apply(Padded in, float* __restrict__ out, Op op) {
  extern __shared__ float spare[];
  out[threadIdx.x] = op(in.at(threadIdx.x + kShift)) * taps[0] + spare[0] + counters::calls;
}
}  // namespace

namespace ops {
static __global__ void fill(float* out, float) { out[0] = 0; }
static __global__ void fill(__half* out, float value) { out[0] = __float2half(value); }
extern "C" __global__ void plain(float* out) { out[0] = 1; }
}  // namespace ops

template <float (*kFunction)(float), class... Rest>
__global__ void through(float* out, Rest... rest) {
  out[0] = kFunction((rest + ...));
}

#define DEFINE_STEP(name, change)                       \
  __global__ void name##_kernel(float* out) { change; } \
  void name(float* out) { name##_kernel<<<1, 1>>>(out); }
DEFINE_STEP(halve, out[threadIdx.x] /= 2)

extern "C" int solve(const float* x, float* out, int n, cudaStream_t stream) {
  const float values[3] = {1, 2, 3};
  if (n < 0) cudaMemcpyToSymbol(taps, values, sizeof values);
  if (n < 0) cudaMemcpyToSymbol(counters::calls, &n, sizeof n);
  history.push_back(n);
  apply<Doubler, Mode::twice, -1>
      <<<dim3(blocks_for(n), 2), THREADS, 16, stream>>>(Padded({x}), out, {});
  [&] { later<<<1, (halve(out), 3)>>>(out); }();
  hipLaunchKernelGGL(ops::fill, 1, 1, 0, stream, out, 1);
  auto* const pointer = ops::plain;
  (*pointer)<<<1, 1>>>(out);
  through<negated><<<1, 1>>>(out, 1.0f, 2);
  return 0;
}

__global__ void later(float* out, int n) { out[0] = n; }
