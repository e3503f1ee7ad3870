description: Product of two square matrices.
inputs:
  a: {shape: [N, N]}
  b: {shape: [N, N]}
outputs:
  out: {shape: [N, N]}
flops: 2 * N * N * N
cases:
  - {N: 1024}
  - {N: 2048}
  - {N: 3072}
  - {N: 4096}
  - {N: 6144}
smoke:
  - {N: 1}
  - {N: 131}
  - {N: 140}
  # Beyond the range of fp16.
  - {N: 37, init: {a: {normal: [0, 100000]}}}
  # Aligned, with too few tiles to fill the device.
  - {N: 68}
vary: {N: [1, 200]}
