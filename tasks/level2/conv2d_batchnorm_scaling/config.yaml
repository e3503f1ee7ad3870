description: A 3 x 3 convolution, then batch norm with stored statistics, times 2.
dims: {C: 8, K: 64}
inputs:
  x: {shape: [B, C, H, W]}
  w: {shape: [K, C, 3, 3], init: {normal: [0, 1 / sqrt(9 * C)]}}
  b: {shape: [K], init: {normal: [0, 0.5]}}
  gamma: {shape: [K]}
  beta: {shape: [K]}
  mean: {shape: [K]}
  var: {shape: [K], init: {uniform: [0.25, 4]}}
outputs:
  out: {shape: [B, K, H - 2, W - 2]}
flops: 18 * B * K * C * (H - 2) * (W - 2)
cases:
  - {B: 32, H: 64, W: 64}
  - {B: 64, H: 64, W: 64}
  - {B: 128, H: 64, W: 64}
  - {B: 64, H: 128, W: 128}
  - {B: 128, H: 128, W: 128}
smoke:
  - {B: 2, C: 2, K: 37, H: 14, W: 72}
  - {B: 1, C: 11, K: 6, H: 19, W: 135}
  # Variances so small that epsilon counts.
  - {B: 3, C: 1, K: 9, H: 3, W: 6, init: {var: {uniform: [1e-5, 1e-4]}}}
  # Beyond the range of fp16.
  - {B: 1, C: 3, K: 5, H: 6, W: 9, init: {x: {normal: [0, 100000]}}}
vary: {B: [1, 2], C: [1, 10], K: [4, 40], H: [3, 20], W: [3, 80]}
