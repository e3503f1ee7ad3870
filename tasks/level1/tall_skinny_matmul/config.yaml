description: Matrix product with a tiny inner dimension, so that the output dominates.
inputs:
  a: {shape: [M, K]}
  b: {shape: [K, M]}
outputs:
  out: {shape: [M, M]}
flops: 2 * M * M * K
cases:
  - {M: 8192, K: 16}
  - {M: 16384, K: 16}
  - {M: 32768, K: 32}
  - {M: 65536, K: 16}
  - {M: 32768, K: 64}
smoke:
  - {M: 260, K: 16}
  - {M: 132, K: 36}
  - {M: 131, K: 1}
  # Beyond the range of fp16.
  - {M: 7, K: 19, init: {a: {normal: [0, 100000]}}}
  # Aligned, with too few tiles to fill the device.
  - {M: 68, K: 20}
vary: {M: [2, 250], K: [1, 70]}
