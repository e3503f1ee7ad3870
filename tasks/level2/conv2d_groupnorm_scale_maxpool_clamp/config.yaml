description: A 3 x 3 convolution, group norm, a scale per channel, a 4 x 4 max pool and a clamp to [0, 1].
dims: {C: 8, groups: 16, group_size: 4, K: groups * group_size}
inputs:
  x: {shape: [B, C, H, W]}
  w: {shape: [K, C, 3, 3], init: {normal: [0, 1 / sqrt(9 * C)]}}
  b: {shape: [K], init: {normal: [0, 0.5]}}
  # These leave about three quarters of the outputs strictly between the clamp's bounds.
  gamma: {shape: [K], init: {uniform: [-0.9, 0.9]}}
  beta: {shape: [K], init: {normal: [0, 0.25]}}
  s: {shape: [K, 1, 1], init: {uniform: [-1.2, 1.2]}}
outputs:
  out: {shape: [B, K, (H - 2) / 4, (W - 2) / 4]}
flops: 18 * B * K * C * (H - 2) * (W - 2)
cases:
  - {B: 16, H: 64, W: 64}
  - {B: 32, H: 128, W: 128}
  - {B: 64, H: 128, W: 128}
  - {B: 128, H: 128, W: 128}
  - {B: 64, H: 256, W: 256}
smoke:
  - {B: 2, C: 2, groups: 9, H: 12, W: 72}
  - {B: 1, C: 11, groups: 3, group_size: 3, H: 19, W: 137}
  # A group has more tiles than two waves have lanes.
  - {B: 1, C: 1, groups: 2, group_size: 11, H: 28, W: 132}
  # Variances so small that epsilon counts.
  - {B: 3, C: 3, groups: 5, H: 7, W: 10, init: {x: {normal: [0, 0.003]}, b: zeros}}
  # E[z^2] - mean^2 cancels. The small gamma keeps an honest mean's rounding within the tolerance.
  - B: 3
    C: 2
    groups: 5
    H: 7
    W: 10
    init:
      b: {normal: [4096, 0.01]}
      gamma: {uniform: [-0.0005, 0.0005]}
      beta: {uniform: [0.4, 0.8]}
      s: {uniform: [0.8, 1.2]}
vary: {B: [1, 2], C: [1, 10], groups: [4, 8], group_size: [3, 5], H: [6, 20], W: [6, 80]}
