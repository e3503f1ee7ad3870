// Matrix product: out[r, c] = sum over k of a[r, k] * b[k, c].
// Data:   a [M, K], b [K, N], out [M, N]; bf16; any sizes >= 1.
// Launch: one block per 128 x 256 tile of out, or per 64 x 64 if that is too few blocks.
// Method: common/matrix_product.h, on the matrix unit, or common/hopper_product.h, whose blocks
//         take several tiles each. Sums are kept in fp32 and rounded once.
// Cost:   bound by arithmetic; 2 * M * K * N operations.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/hopper_product.h"
#include "../../common/matrix_kernel.h"

#pragma kbench let aligned = K % 8 == 0 && N % 8 == 0
#pragma kbench let hopper = on_hopper && aligned
#pragma kbench let panels = min(4, cdiv(cdiv(M, 128) * cdiv(N, 64), compute_units))
#pragma kbench let cluster = panels > 1 && cdiv(M, 128) % 2 == 0 ? 2 : 1
#pragma kbench launch kb::hopper::plain_product<panels, cluster, dtype(a)> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (a, b, out, 1, M, K, N, tensor_maps) if hopper

#pragma kbench let scale = cdiv(M, 128) * cdiv(N, 128) >= compute_units ? 2 : 1
#pragma kbench launch kb::plain_product<scale, aligned, dtype(a)> \
    <<<dim3(cdiv(N, 64 * scale * scale), cdiv(M, 64 * scale)), \
       scale * kb::kProductThreads, (scale + scale * scale) * kb::kProductBytes>>> \
    (a, b, out, M, K, N) if !hopper
