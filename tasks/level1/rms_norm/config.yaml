description: RMS normalization over the channels of an image, without a gain.
dims: {C: 64}
inputs:
  x: {shape: [B, C, H, W], init: {normal: [0.5, 2]}}
outputs:
  out: {shape: [B, C, H, W]}
cases:
  - {B: 16, H: 128, W: 128}
  - {B: 32, H: 128, W: 128}
  - {B: 64, H: 256, W: 256}
  - {B: 112, H: 256, W: 256}
  - {B: 32, H: 512, W: 512}
smoke:
  - {B: 3, H: 14, W: 22}
  - {B: 2, C: 91, H: 7, W: 11}
  # Small enough for epsilon to matter.
  - {B: 1, C: 5, H: 3, W: 4, init: {x: {normal: [0, 0.003]}}}
  # Beyond the range of fp16.
  - {B: 2, C: 7, H: 3, W: 5, init: {x: {normal: [0, 100000]}}}
vary: {B: [1, 4], C: [2, 100], H: [1, 20], W: [1, 24]}
