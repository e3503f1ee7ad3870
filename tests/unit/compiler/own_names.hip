// Defines names that one device or another supplies, and asserts that its own are the ones in use.
#define Kernel 1
#define Constant 2
#define table 3
#define call 4
typedef long int64_t;
typedef unsigned short half;
struct __nv_bfloat16 {
  int bits;
};
struct clock {
  char ticks[3];
};
static_assert(sizeof(clock) == 3);
constexpr int warpSize = 7;
constexpr float FLT_MAX = 2;
enum { CHAR_BIT = 3 };

namespace std {
template <class T>
struct numeric_limits;
template <>
struct numeric_limits<float> {
  static constexpr int digits = -1;
};
}  // namespace std

__device__ inline char __syncwarp() { return 0; }
__device__ inline char __activemask() { return 0; }
__device__ inline char __shfl_xor_sync(unsigned long long, float, int) { return 0; }
__device__ inline char unsafeAtomicAdd(float*, float) { return 0; }
__device__ inline char max(int, int) { return 0; }
__device__ inline char __lanemask_lt() { return 0; }

__global__ void erf(float* x, int64_t n) {
  const float M_PI = 3;
  static_assert(sizeof(__syncwarp()) + sizeof(__activemask()) + sizeof(__lanemask_lt()) == 3);
  static_assert(sizeof(__shfl_xor_sync(0xffffffff, 1, 1)) + sizeof(unsafeAtomicAdd(x, 1.f)) == 2);
  static_assert(sizeof(max(1, 2)) == 1 && sizeof(max(1.0, 2.0)) == 8 && std::max(1, 2) == 2);
  static_assert(warpSize * FLT_MAX * int(CHAR_BIT) == 42 && half(0.5) == 0);
  static_assert(sizeof(__nv_bfloat16) == 4 && std::numeric_limits<float>::digits == -1);
  x[n] = erf(*x) * M_PI;
}
