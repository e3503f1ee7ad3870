// out = 2 x, if the host's types are laid out and rounded as the device's are.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>
#include <stdexcept>

#define EXPECT(...) \
  if (!(__VA_ARGS__)) throw std::runtime_error("not so: " #__VA_ARGS__)

struct Mixed {
  char first;
  __half2 pair;
  short3 triple;
  float4 quad;
  __nv_bfloat16 brain;
  double2 wide;
};

template <class Narrow>
__global__ void scale(const float* x, float* out, long n, Narrow two, Mixed mixed) {
#if defined(__CUDACC__) || defined(__HIPCC__)
  const bool is_right = __high2float(mixed.pair) == 2 && mixed.triple.z == 5 && mixed.quad.w == 9 &&
                        __bfloat162float(mixed.brain) == 10 && mixed.wide.y == 12;
  for (long i = threadIdx.x; i < n; i += blockDim.x)
    out[i] = is_right ? __half2float(two) * x[i] : 0;
#endif
}

static unsigned half_bits(float value) { return __half_as_ushort(__float2half(value)); }
static unsigned brain_bits(float value) { return __bfloat16_as_ushort(__float2bfloat16(value)); }

static void check_rounding() {
  static_assert(sizeof(Mixed) == 64 && sizeof(dim3) == 12 && alignof(int2) == 8);
  for (unsigned short bits = 0; bits < 0x7bff; ++bits) {
    const float low = __half2float(__ushort_as_half(bits));
    const float high = __half2float(__ushort_as_half(bits + 1));
    EXPECT(low < high && half_bits(-low) == (bits | 0x8000u));
    EXPECT(half_bits((low + high) / 2) == bits + bits % 2u);
  }
  EXPECT(half_bits(1) == 0x3c00 && half_bits(0x1p-24f) == 1 && half_bits(65519) == 0x7bff);
  EXPECT(half_bits(65520) == 0x7c00 && half_bits(-INFINITY) == 0xfc00);
  EXPECT(brain_bits(1.00390625f) == 0x3f80 && brain_bits(1.01171875f) == 0x3f82);
  EXPECT(brain_bits(0x1p-133f) == 1 && brain_bits(FLT_MAX) == 0x7f80);
  EXPECT(__hisnan(__float2half(NAN)) && __hisnan(__float2bfloat16(NAN)));
}

extern "C" void solve(const float* x, float* out, long N) {
  check_rounding();
  __half two = __hadd(__float2half(0.5f), __float2half(1.5f));
  Mixed mixed{0,
              __floats2half2_rn(1, 2),
              make_short3(3, 4, 5),
              make_float4(6, 7, 8, 9),
              __float2bfloat16(10),
              make_double2(11, 12)};
  void* arguments[] = {&x, &out, &N, &two, &mixed};
  cudaLaunchKernel(scale<__half>, 1, 64, arguments);
}
