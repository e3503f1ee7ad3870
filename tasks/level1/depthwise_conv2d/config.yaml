description: A 3 x 3 convolution with one filter per channel, without padding or bias.
dims: {C: 64}
inputs:
  x: {shape: [B, C, H, W]}
  w: {shape: [C, 1, 3, 3], init: {normal: [0, 1.0 / 3]}}
outputs:
  out: {shape: [B, C, H - 2, W - 2]}
cases:
  - {B: 4, H: 128, W: 128}
  - {B: 8, H: 256, W: 256}
  - {B: 16, H: 256, W: 256}
  - {B: 8, H: 512, W: 512}
  - {B: 16, H: 512, W: 512}
smoke:
  - {B: 2, C: 3, H: 45, W: 198}
  - {B: 1, C: 2, H: 29, W: 137}
  - {B: 3, C: 5, H: 3, W: 3}
  # Beyond the range of fp16.
  - {B: 1, C: 3, H: 6, W: 9, init: {x: {normal: [0, 100000]}}}
vary: {B: [1, 3], C: [3, 8], H: [3, 40], W: [3, 150]}
