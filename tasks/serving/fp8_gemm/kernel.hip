// Block-scaled fp8 linear layer: out[r, c] = bias[c] + sum over k of
//   a[r, k] * a_scales[r, k / 128] * b[c, k] * b_scales[c / 128, k / 128].
// Data:   a [M, K] and b [N, K] in the device's own fp8; fp32 scales; bias [N] and out [M, N] in
//         bf16. 16 divides K, and 4 divides N.
// Launch: one block per 128 x 256 tile of out, or per 64 x 64 if that is too few blocks.
// Method: gfx942 and gfx950 multiply the bytes with fp8 MFMA, and scale each block's sums. Other
//         devices scale the values to bf16 on their way to shared memory.
// Cost:   bound by arithmetic; 2 * M * K * N operations.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/quantized_kernel.h"

#pragma kbench require K % 16 == 0 && N % 4 == 0
#pragma kbench let scale = M > 64 && cdiv(M, 128) * cdiv(N, 128) >= compute_units ? 2 : 1
#pragma kbench launch kb::quantized_linear<scale, kb::Fp8Blocks<1>, kb::Fp8Blocks<128>> \
    <<<dim3(cdiv(N, 64 * scale * scale), cdiv(M, 64 * scale)), \
       scale * kb::kProductThreads, (scale + scale * scale) * kb::kProductBytes>>> \
    (a, a_scales, b, b_scales, bias, out, M, K, N)
