// One wave loads two tiles through CK tile's windows, and multiplies them with its warp GEMM.
#include "ck_tile/core.hpp"
#include "ck_tile/ops/gemm/warp/warp_gemm.hpp"

using namespace ck_tile;
using Gemm = WarpGemmMfmaF16F16F32M16N16K16;

template <class Encoding, class Element>
__device__ auto window(Element* data, index_t row_stride, index_t column_stride) {
  constexpr auto shape = make_tuple(number<16>{}, number<16>{});
  const auto view = make_naive_tensor_view<address_space_enum::global>(
      data, shape, make_tuple(row_stride, column_stride));
  return make_tile_window(view, shape, {0, 0}, make_static_tile_distribution(Encoding{}));
}

__global__ void __launch_bounds__(64) product(const half_t* a, const half_t* b, float* out) {
  const auto left = load_tile(window<Gemm::AWarpDstrEncoding>(a, 16, 1));
  const auto right = load_tile(window<Gemm::BWarpDstrEncoding>(b, 1, 16));
  auto sums = window<Gemm::CWarpDstrEncoding>(out, 16, 1);
  store_tile(sums, Gemm{}(left, right));
}

#pragma kbench launch product<<<1, 64>>>(a, b, out)
