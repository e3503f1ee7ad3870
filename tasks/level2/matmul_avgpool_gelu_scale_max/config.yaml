description: Row maximum of twice the exact GELU of the means of 16 features of a linear layer.
dims: {K: 8192, N: 8192}
inputs:
  x: {shape: [B, K]}
  W: {shape: [N, K], init: {normal: [0, 4 / sqrt(K)]}}
  b: {shape: [N]}
outputs:
  out: {shape: [B]}
# Averaging W first leaves a sixteenth of the product.
flops: 2 * B * K * N / 16
cases:
  - {B: 256}
  - {B: 512}
  - {B: 1024}
  - {B: 2048}
  - {B: 4096}
smoke:
  - {B: 130, K: 8, N: 2117}
  - {B: 67, K: 196, N: 128}
  - {B: 1, K: 13, N: 3093}
  # Every mean lies near -2. There the tanh form of GELU is far off, every result is negative,
  # and the largest result comes from the smallest mean.
  - {B: 9, K: 70, N: 85, init: {x: {normal: [0, 0.1]}, b: {normal: [-2, 0.1]}}}
  # Large enough to overflow a formula built on exp.
  - {B: 5, K: 12, N: 68, init: {b: {normal: [60, 20]}}}
vary: {B: [4, 100], K: [1, 120], N: [64, 400]}
