description: One matrix product per batch entry.
inputs:
  a: {shape: [B, M, K]}
  b: {shape: [B, K, N]}
outputs:
  out: {shape: [B, M, N]}
flops: 2 * B * M * K * N
cases:
  - {B: 16, M: 128, K: 256, N: 256}
  - {B: 32, M: 256, K: 256, N: 512}
  - {B: 64, M: 256, K: 512, N: 512}
  - {B: 128, M: 256, K: 512, N: 1024}
  - {B: 128, M: 512, K: 512, N: 512}
smoke:
  - {B: 2, M: 131, K: 28, N: 132}
  - {B: 3, M: 67, K: 52, N: 20}
  - {B: 1, M: 9, K: 1, N: 131}
  # Beyond the range of fp16.
  - {B: 5, M: 7, K: 35, N: 3, init: {a: {normal: [0, 100000]}}}
  # Aligned, with too few tiles to fill the device.
  - {B: 2, M: 67, K: 20, N: 12}
vary: {B: [1, 5], M: [1, 80], K: [1, 80], N: [1, 140]}
