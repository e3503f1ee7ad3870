// Grouped matrix product: out[g, r, c] = sum over k of x[g, r, k] * w[g, k, c].
// Data:   x [G, M, K], w [G, K, N], out [G, M, N]; bf16; any sizes >= 1, with G <= 65535.
// Launch: one layer of blocks per group, with one block per tile of out.
// Method: common/matrix_product.h, on the matrix unit, or common/hopper_product.h, whose blocks
//         take several tiles each. Sums are kept in fp32 and rounded once.
// Cost:   bound by arithmetic; 2 * G * M * K * N operations.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/hopper_product.h"
#include "../../common/matrix_kernel.h"

#pragma kbench let aligned = K % 8 == 0 && N % 8 == 0
#pragma kbench let hopper = on_hopper && aligned
#pragma kbench let panels = min(4, cdiv(G * cdiv(M, 128) * cdiv(N, 64), compute_units))
#pragma kbench let cluster = panels > 1 && cdiv(M, 128) % 2 == 0 ? 2 : 1
#pragma kbench launch kb::hopper::plain_product<panels, cluster, dtype(x)> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (x, w, out, G, M, K, N, tensor_maps) if hopper

#pragma kbench let scale = G * cdiv(M, 128) * cdiv(N, 128) >= compute_units ? 2 : 1
#pragma kbench launch kb::plain_product<scale, aligned, dtype(x)> \
    <<<dim3(cdiv(N, 64 * scale * scale), cdiv(M, 64 * scale), G), \
       scale * kb::kProductThreads, (scale + scale * scale) * kb::kProductBytes>>> \
    (x, w, out, M, K, N) if !hopper
