#pragma once

#include <cuda_bf16.h>

// The names that outlive a kernel's body: in aliases, and in signatures.
namespace nvcuda::wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

template <class Use, int M, int N, int K, class Element, class Layout = void>
class fragment {};

}  // namespace nvcuda::wmma
