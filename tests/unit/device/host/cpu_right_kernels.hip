// Kernels that check the CPU device's emulation from the inside. Launch: 3 blocks of 128 threads,
// with 1,024 bytes of dynamic shared memory and 16 zeroed ints.
#define CHECK(...) ((__VA_ARGS__) ? 0 : y[0] = __LINE__)
#define FINISH() atomicAdd(&y[1], 1)

__global__ void shuffles(int* y) {
  const int lane = threadIdx.x % warpSize;
  double sum = lane;
  for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_xor(sum, step);
  CHECK(sum == warpSize * (warpSize - 1) / 2);
  CHECK(__shfl(lane, 3, 8) == lane / 8 * 8 + 3);
  CHECK(__shfl_up(lane, 2, 16) == (lane % 16 < 2 ? lane : lane - 2));
  CHECK(__shfl_down_sync(~0ull, lane, 1) == min(lane + 1, warpSize - 1));
  CHECK(__half2float(__shfl(__half(lane), 5)) == 5);
  CHECK(__popcll(__ballot(lane % 2)) == warpSize / 2);
  CHECK(__any(lane == 7) && !__all(lane != 7));
  CHECK(__builtin_amdgcn_readfirstlane(lane + 4) == 4);
  FINISH();
}

__global__ void divergence(int* y) {
  const int lane = threadIdx.x % warpSize;
  if (lane < 8) {
    CHECK(__activemask() == 0xff);
    CHECK(__shfl_xor_sync(0xffull, lane, 1) == (lane ^ 1));
  }
  CHECK(__popcll(__activemask()) == warpSize);
  for (int round = 0; round < lane % 4; ++round) {
    CHECK(__popcll(__activemask()) == (3 - round) * warpSize / 4);
  }
  CHECK(__popcll(__activemask()) == warpSize);
  FINISH();
  if (lane >= 4) return;
  CHECK(__ballot(1) == 0xf);
}

__global__ void __launch_bounds__(128) barriers(int* y) {
  CHECK(__syncthreads_count(threadIdx.x < 5) == 5);
  CHECK(__syncthreads_or(threadIdx.x == 100) && !__syncthreads_and(threadIdx.x != 100));
  FINISH();
  if (threadIdx.x >= 70) return;
  CHECK(__syncthreads_count(1) == 70);
}

extern __shared__ char file_scope_bytes[];

template <class T>
__global__ void shared(int* y) {
  extern __shared__ __align__(16) T dynamic[];
  __shared__ alignas(16) T tile[2][64];
  static __shared__ int block;
  if (threadIdx.x == 9) block = blockIdx.x;
  dynamic[threadIdx.x] = tile[threadIdx.x / 64][threadIdx.x % 64] = threadIdx.x;
  __syncthreads();
  const int other = 127 - threadIdx.x;
  CHECK(block == blockIdx.x && tile[other / 64][other % 64] == other);
  CHECK([=] { return dynamic[other]; }() == other);
  CHECK(reinterpret_cast<T*>(file_scope_bytes) == dynamic);
  FINISH();
}

__global__ void atomics(int* y) {
  __shared__ float sum;
  __shared__ __half small;
  __shared__ unsigned wrapped;
  __shared__ long long most;
  __shared__ int turn;
  if (threadIdx.x == 0) sum = 0, small = 0, wrapped = 0, most = 0, turn = 0;
  __syncthreads();
  unsafeAtomicAdd(&sum, 0.5f);
  atomicAdd(&small, __float2half(1));
  atomicInc(&wrapped, 99);
  atomicMax(&most, 1LL << threadIdx.x % 50);
  // The second half of the block waits for its last thread, whichever runs first.
  if (threadIdx.x == 127) atomicExch(&turn, 1);
  if (threadIdx.x < 64) {
    while (atomicAdd(&turn, 0) == 0) {
    }
  }
  __syncthreads();
  CHECK(sum == 64 && float(small) == 128 && wrapped == 28 && most == 1LL << 49);

  // Each block waits for the one before it.
  if (threadIdx.x == 0) {
    while (atomicCAS(&y[2], blockIdx.x, blockIdx.x + 1) != blockIdx.x) __threadfence();
  }
  FINISH();
}

// The lanes of a wave move in step, which older reductions rely on.
__global__ void lockstep(int* y) {
  __shared__ int slots[128];
  slots[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x < warpSize) {
    volatile int* partial = slots;
    for (int step = warpSize; step > 0; step /= 2)
      partial[threadIdx.x] += partial[threadIdx.x + step];
    CHECK(threadIdx.x != 0 || partial[0] == warpSize * (2 * warpSize - 1));
  }
  FINISH();
}

__constant__ float kTable[300] = {1, 2, 3};

__global__ void math(int* y) {
  const float two = kTable[1 + y[3]];
  CHECK(rsqrtf(two * two) == 0.5f && sqrt(4) == 2 && pow(two, 3) == 8 && std::exp2(two) == 4);
  CHECK(sizeof(exp(two)) == 4 && sizeof(fmax(two, 0.0)) == 8 && sizeof(min(1, 2L)) == 8);
  CHECK(fabsf(erff(erfinvf(two / 8)) - 0.25f) < 1e-6f && max(two, NAN) == 2);
  CHECK(__saturatef(two) == 1 && __fdividef(1, two) == 0.5f && __fmaf_rn(two, two, 1) == 5);
  CHECK(__float2int_rn(two + 0.5f) == 2 && __float2int_rz(two * 1e20f) == INT_MAX);
  CHECK(__float_as_int(two) == 0x40000000 && __umulhi(1u << 31, 6) == 3);
  CHECK(__clz(0) == 32 && __ffs(8) == 4 && __brev(1) == 1u << 31);
  const long long start = wall_clock64();
  asm volatile("s_waitcnt vmcnt(0)" ::: "memory");
  CHECK(clock64() >= start);
  FINISH();
}

typedef float Float4 __attribute__((ext_vector_type(4)));
template <class T, int N>
using Pack = T __attribute__((ext_vector_type(N)));
__device__ float2 operator+(const float2& a, const float2&) { return a; }

__global__ void vectors(int* y) {
  static_assert(alignof(float4) == 16 && alignof(int2) == 8 && sizeof(float3) == 12);
  float4 v = 2 * make_float4(1, 2, 3, 4) + 1.0f;
  v -= float4{1, 1, 1, 1};
  CHECK(v == make_float4(2, 4, 6, 8) && (-v).w == -8);
  CHECK((make_float2(1, 1) + make_float2(5, 5)).x == 1);

  alignas(16) float values[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  const Float4 loaded = __builtin_nontemporal_load(reinterpret_cast<Float4*>(values + 1 + y[3]));
  CHECK(loaded.x == 1 && (loaded * loaded)[3] == 16);
  Pack<_Float16, 8> wide = {};
  wide[7] = loaded.y;
  CHECK(sizeof(wide) == 16 && float(wide[7]) == 2 && float(wide[0]) == 0);
  FINISH();
}

__global__ void halves(int* y) {
  // Every half survives a round trip, and each midpoint goes to its even neighbour.
  for (unsigned bits = threadIdx.x; bits < 0x7bff; bits += blockDim.x) {
    const float low = __ushort_as_half(bits), high = __ushort_as_half(bits + 1);
    CHECK(low == float(__builtin_bit_cast(_Float16, ushort(bits))));
    CHECK(__half_as_ushort(__float2half(-low)) == (bits | 0x8000));
    CHECK(__half_as_ushort(__float2half((low + high) / 2)) == bits + bits % 2);
  }
  CHECK(__hisinf(__float2half(65520)) && __hisnan(__float2half(NAN)));
  CHECK(float(__float2bfloat16(257)) == 256 && float(hip_bfloat16(259.0f)) == 260);
  CHECK(float(static_cast<__bf16>(3.0f)) == 3 && __hisnan(__float2bfloat16(NAN)));

  const __half2 pair = __floats2half2_rn(1, 2);
  CHECK(__half22float2(__hfma2(pair, pair, pair)) == make_float2(2, 6));
  __half a = 3;
  a += a * a;
  CHECK(a > __half(11) && int(a) == 12 && __hmax(a, -a) == a);
  const __hip_bfloat162 both = __float2bfloat162_rn(3);
  CHECK(__high2float(both * both) == 9 && __bfloat1622float2(__hadd2(both, both)).x == 6);
  FINISH();
}
