description: Product of two matrices, mostly of odd sizes.
inputs:
  a: {shape: [M, K]}
  b: {shape: [K, N]}
outputs:
  out: {shape: [M, N]}
flops: 2 * M * K * N
cases:
  - {M: 2048, K: 1537, N: 1024}
  - {M: 4099, K: 1537, N: 2053}
  - {M: 6151, K: 2049, N: 4097}
  - {M: 8205, K: 2949, N: 5921}
  - {M: 5921, K: 4096, N: 3072}
smoke:
  - {M: 131, K: 41, N: 261}
  - {M: 67, K: 65, N: 132}
  - {M: 129, K: 36, N: 136}
  # Beyond the range of fp16.
  - {M: 5, K: 8, N: 1, init: {a: {normal: [0, 100000]}}}
  # Aligned, with too few tiles to fill the device.
  - {M: 67, K: 20, N: 12}
vary: {M: [1, 170], K: [1, 130], N: [1, 200]}
