description: Product of two matrices.
inputs:
  a: {shape: [M, K]}
  b: {shape: [K, N]}
outputs:
  out: {shape: [M, N]}
flops: 2 * M * K * N
cases:
  - {M: 512, K: 1024, N: 768}
  - {M: 1024, K: 2048, N: 1024}
  - {M: 2048, K: 2048, N: 2048}
  - {M: 2048, K: 4096, N: 2048}
  - {M: 4096, K: 4096, N: 4096}
smoke:
  - {M: 1, K: 1, N: 67}
  - {M: 133, K: 44, N: 260}
  - {M: 70, K: 68, N: 132}
  # Beyond the range of fp16.
  - {M: 67, K: 53, N: 3, init: {a: {normal: [0, 100000]}}}
  # Aligned, with too few tiles to fill the device.
  - {M: 50, K: 104, N: 68}
vary: {M: [1, 150], K: [1, 150], N: [1, 200]}
