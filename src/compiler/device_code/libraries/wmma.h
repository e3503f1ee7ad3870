// <mma.h> for the CPU device. An accumulator is spread over 32 lanes, in blocks of 8 x 8. A lane
// keeps all the rows of A and columns of B that its own elements need, so lanes exchange nothing.
// clang-format off
namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision { struct tf32; }
enum layout_t { mem_row_major, mem_col_major };

using kbench_warp = kbench_group::Tile<32>;
inline int kbench_row(int i) { return kbench_warp::rank() / 4 + 8 * i; }
inline int kbench_column(int i) { return kbench_warp::rank() % 4 * 2 + i % 2 + i / 2 * 8; }

// To nearest, with ties away from zero.
inline float __float_to_tf32(float x) {
  return isfinite(x) ? __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffu) : x;
}

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  using element_type = T;
  using storage_element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;
  static constexpr int num_elements = std::is_same_v<Use, matrix_a> ? M / 8 * K
                                      : std::is_same_v<Use, matrix_b> ? N / 4 * K : M * N / 32;
  static constexpr int num_storage_elements = num_elements;
  storage_element_type x[num_elements];

  static size_t place(int i, size_t stride, bool by_rows) {
    size_t row = kbench_row(i / 2 % (M / 8)), column = kbench_column(i / (M / 4) * 2 + i % 2);
    if constexpr (std::is_same_v<Use, matrix_a>) row = kbench_row(i / K), column = i % K;
    if constexpr (std::is_same_v<Use, matrix_b>) row = i % K, column = kbench_column(i / K);
    return by_rows ? row * stride + column : column * stride + row;
  }
  // The hardware ignores the low bits of a tf32.
  template <class Sum> Sum operand(int i) const {
    if constexpr (std::is_same_v<T, precision::tf32>) {
      return __uint_as_float(__float_as_uint(x[i]) & ~0x1fffu);
    } else {
      return static_cast<Sum>(x[i]);
    }
  }
};

template <class Fragment, class T> void fill_fragment(Fragment& to, const T& value) {
  for (auto& element : to.x) element = static_cast<typename Fragment::storage_element_type>(value);
}

template <class Use, int M, int N, int K, class T, class Layout>
KBENCH_COLLECTIVE void load_matrix_sync(
    fragment<Use, M, N, K, T, Layout>& to,
    const typename fragment<Use, M, N, K, T, Layout>::storage_element_type* from, unsigned stride,
    layout_t layout = std::is_same_v<Layout, col_major> ? mem_col_major : mem_row_major) {
  kbench_warp::sync();
  for (int i = 0; i < to.num_elements; ++i) to.x[i] = from[to.place(i, stride, layout == mem_row_major)];
  kbench_warp::sync();
}

template <int M, int N, int K, class T>
KBENCH_COLLECTIVE void store_matrix_sync(T* to, const fragment<accumulator, M, N, K, T>& from,
                                         unsigned stride, layout_t layout) {
  kbench_warp::sync();
  for (int i = 0; i < from.num_elements; ++i) to[from.place(i, stride, layout == mem_row_major)] = from.x[i];
  kbench_warp::sync();
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
void mma_sync(fragment<accumulator, M, N, K, D>& d, const fragment<matrix_a, M, N, K, T, LayoutA>& a,
              const fragment<matrix_b, M, N, K, T, LayoutB>& b,
              const fragment<accumulator, M, N, K, C>& c) {
  using Sum = std::conditional_t<std::is_same_v<C, __half>, float, C>;
  for (int i = 0; i < d.num_elements; ++i) {
    const int row = i / 2 % (M / 8), column = i / (M / 4) * 2 + i % 2;
    Sum sum = c.x[i];
    for (int k = 0; k < K; ++k) {
      sum += a.template operand<Sum>(row * K + k) * b.template operand<Sum>(column * K + k);
    }
    d.x[i] = sum;
  }
}

}  // namespace nvcuda::wmma
// clang-format on
