description: Maximum over 4 x 4 windows, with stride 1 and padding 1.
inputs:
  x: {shape: [B, C, H, W]}
outputs:
  out: {shape: [B, C, H - 1, W - 1]}
cases:
  - {B: 16, C: 32, H: 256, W: 256}
  - {B: 32, C: 64, H: 256, W: 256}
  - {B: 32, C: 64, H: 512, W: 512}
  - {B: 8, C: 16, H: 512, W: 512}
  - {B: 64, C: 64, H: 128, W: 128}
smoke:
  - {B: 2, C: 3, H: 70, W: 132}
  - {B: 1, C: 2, H: 19, W: 261}
  # All negative, so that padding with zeros, or starting from 0, fails.
  - {B: 3, C: 1, H: 2, W: 7, init: {x: {uniform: [-100, -1]}}}
  # Nor will -1e4 or -1e9 do for minus infinity.
  - {B: 1, C: 2, H: 5, W: 12, init: {x: {uniform: [-2e12, -1e12]}}}
  # The listed widths, on which a kernel may be specialised.
  - {B: 1, C: 1, H: 11, W: 128}
  - {B: 1, C: 1, H: 6, W: 256}
  - {B: 1, C: 1, H: 3, W: 512}
vary: {B: [1, 3], C: [1, 4], H: [2, 50], W: [2, 150]}
