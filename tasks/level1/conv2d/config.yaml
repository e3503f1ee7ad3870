description: A 3 x 3 convolution without padding or bias.
dims: {C: 16, K: 128}
inputs:
  x: {shape: [B, C, H, W]}
  w: {shape: [K, C, 3, 3], init: {normal: [0, 1 / sqrt(9 * C)]}}
outputs:
  out: {shape: [B, K, H - 2, W - 2]}
flops: 18 * B * K * C * (H - 2) * (W - 2)
cases:
  - {B: 4, H: 128, W: 128}
  - {B: 8, H: 256, W: 256}
  - {B: 16, H: 256, W: 256}
  - {B: 8, H: 512, W: 512}
  - {B: 16, H: 512, W: 512}
smoke:
  - {B: 2, C: 2, K: 35, H: 13, W: 70}
  - {B: 1, C: 15, K: 5, H: 19, W: 133}
  - {B: 3, C: 1, K: 67, H: 3, W: 3}
  # Beyond the range of fp16.
  - {B: 1, C: 3, K: 5, H: 6, W: 9, init: {x: {normal: [0, 100000]}}}
vary: {B: [1, 2], C: [1, 10], K: [4, 40], H: [3, 20], W: [3, 80]}
