// Kernels for cpu_mfma_test.cpp, which compile for gfx90a and gfx942 too.
using Halves = _Float16 __attribute__((ext_vector_type(4)));
typedef short Bfloats __attribute__((ext_vector_type(4)));
using Sums16 = float __attribute__((ext_vector_type(4)));
using Sums32 = float __attribute__((ext_vector_type(16)));

// Element e of a thread's operand: a small integer, which every format holds exactly.
__device__ float element(int operand, int e) {
  return int((((threadIdx.x * 16 + e) * 3 + operand + 1) * 2654435761U) >> 26) - 32;
}
__device__ Halves halves(int operand) {
  Halves values;
  for (int e = 0; e < 4; ++e) values[e] = _Float16(element(operand, e));
  return values;
}
__device__ Bfloats bfloats(int operand) {
  Bfloats values;
  for (int e = 0; e < 4; ++e) values[e] = __float_as_int(element(operand, e)) >> 16;
  return values;
}
// Any vector of the right size is taken for its bits.
using Words = unsigned __attribute__((ext_vector_type(2)));
__device__ Words bfloat_pairs(int operand) { return __builtin_bit_cast(Words, bfloats(operand)); }
__device__ float single(int operand) { return element(operand, 0); }

// Writes each thread's registers of D as they are, 16 places for each.
#define REGISTERS(shape, Sums, operand)                                         \
  __global__ void mfma_##shape(int* y) {                                        \
    Sums c;                                                                     \
    for (int e = 0; e < sizeof c / 4; ++e) c[e] = element(2, e);                \
    c = __builtin_amdgcn_mfma_f32_##shape(operand(0), operand(1), c, 0, 0, 0);  \
    for (int e = 0; e < sizeof c / 4; ++e) y[threadIdx.x * 16 + e] = int(c[e]); \
  }
REGISTERS(16x16x16f16, Sums16, halves)
REGISTERS(16x16x16bf16_1k, Sums16, bfloats)
REGISTERS(16x16x4f32, Sums16, single)
REGISTERS(32x32x8f16, Sums32, halves)
REGISTERS(32x32x8bf16_1k, Sums32, bfloat_pairs)
REGISTERS(32x32x2f32, Sums32, single)

// Multiplies every half by 1, one for each block and row of A, and counts those that change.
__global__ void every_half(int* y) {
  using GnuHalves = _Float16 __attribute__((vector_size(8)));
  using GnuSums = float __attribute__((vector_size(64)));
  const auto half_of_row = [](int row) {
    return __builtin_bit_cast(_Float16, static_cast<unsigned short>(blockIdx.x * 32 + row));
  };
  GnuHalves a = {}, b = {};
  if (threadIdx.x < 32) a[blockIdx.x % 4] = half_of_row(threadIdx.x), b[blockIdx.x % 4] = 1;
  const GnuSums d = __builtin_amdgcn_mfma_f32_32x32x8f16(a, b, GnuSums{}, 0, 0, 0);
  if (threadIdx.x % 32 != 0) return;
  for (int e = 0; e < 16; ++e) {
    const float expected = half_of_row(e / 4 * 8 + threadIdx.x / 32 * 4 + e % 4);
    atomicAdd(&y[d[e] == expected || (d[e] != d[e] && expected != expected)], 1);
  }
}

// Some lanes fall behind at a shuffle that is later in the code than the next MFMA.
__global__ void reconverges(int* y) {
  Sums16 c = __builtin_amdgcn_mfma_f32_16x16x4f32(0, 0, {0}, 0, 0, 0);
  int passed = 0;
  for (int round = 0; round < 3; ++round) {
    c = __builtin_amdgcn_mfma_f32_16x16x4f32(1, 1, c, 0, 0, 0);
    if (threadIdx.x % 64 < 16) passed += __shfl_xor(100, 1);
  }
  y[threadIdx.x] = int(c[3]) + passed;
}

__device__ __attribute__((noinline)) Sums16 product(float a) {
  return __builtin_amdgcn_mfma_f32_16x16x4f32(a, 1, Sums16{}, 0, 0, 0);
}
__global__ void whole(int* y) { y[threadIdx.x] = product(1)[0]; }
__global__ void one_lane_left(int* y) {
  if (threadIdx.x != 7) y[threadIdx.x] = product(1)[0];
}
__global__ void two_branches(int* y) {
  if (threadIdx.x < 32) {
    y[threadIdx.x] = product(1)[0] + 1;
  } else {
    y[threadIdx.x] = product(2)[1] * 3;
  }
}
