// One wave multiplies two rocWMMA fragments.
#include <rocwmma/rocwmma.hpp>

using rocwmma::float16_t;

__global__ void __launch_bounds__(KBENCH_WAVE_SIZE)
    product(const float16_t* a, const float16_t* b, float* out) {
  rocwmma::fragment<rocwmma::matrix_a, 16, 16, 16, float16_t, rocwmma::row_major> left;
  rocwmma::fragment<rocwmma::matrix_b, 16, 16, 16, float16_t, rocwmma::row_major> right;
  rocwmma::fragment<rocwmma::accumulator, 16, 16, 16, float> sums;
  rocwmma::fill_fragment(sums, 0.0f);
  rocwmma::load_matrix_sync(left, a, 16);
  rocwmma::load_matrix_sync(right, b, 16);
  rocwmma::mma_sync(sums, left, right, sums);
  rocwmma::store_matrix_sync(out, sums, 16, rocwmma::mem_row_major);
}

constexpr int kLanes = KBENCH_WAVE_SIZE;
#pragma kbench launch product<<<1, kLanes>>>(a, b, out)
