// One MFMA through Composable Kernel's XdlopsGemm.
#include "ck/ck.hpp"
#include "ck/tensor_operation/gpu/warp/xdlops_gemm.hpp"

__global__ void __launch_bounds__(64)
    product(const ck::half_t* a, const ck::half_t* b, float* out) {
  constexpr auto gemm = ck::XdlopsGemm<ck::half_t, 16, 16, 4>{};
  const int lane = threadIdx.x % 16, first = threadIdx.x / 16 * 4;
  ck::half4_t row[1], column[1];
  for (int k = 0; k < 4; ++k) {
    row[0][k] = a[16 * lane + first + k];
    column[0][k] = b[16 * (first + k) + lane];
  }
  ck::vector_type<float, 4> sums(ck::float4_t{});
  gemm.Run(row, column, sums);
  ck::static_for<0, 4, 1>{}(
      [&](auto i) { out[16 * (first + i) + lane] = sums.AsType<float>()[i]; });
}

#pragma kbench launch product<<<1, 64>>>(a, b, out)
