description: One matrix product per group, in bf16. The groups all have the same length.
dtypes: [bf16]
dims: {G: 8}
inputs:
  x: {shape: [G, M, K]}
  w: {shape: [G, K, N], init: {normal: [0, 1 / sqrt(K)]}}
outputs:
  out: {shape: [G, M, N]}
flops: 2 * G * M * K * N
cases:
  - {M: 64, K: 256, N: 512}
  - {M: 256, K: 1024, N: 3584}
  - {M: 512, K: 2048, N: 7168}
  - {M: 256, K: 4096, N: 14336}
  - {M: 1024, K: 4096, N: 14336}
smoke:
  - {G: 8, M: 3, K: 1, N: 35}
  - {G: 2, M: 131, K: 45, N: 133}
  # Long enough for a sum kept in bf16 to drift.
  - {G: 2, M: 30, K: 520, N: 72}
  # Beyond the range of fp16.
  - {G: 3, M: 133, K: 40, N: 136, init: {x: {normal: [0, 100000]}}}
  # Not aligned, with too few tiles to fill the device.
  - {G: 2, M: 67, K: 19, N: 35}
vary: {G: [1, 4], M: [1, 140], K: [1, 70], N: [8, 140]}
