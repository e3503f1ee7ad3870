description: Rescales rows of the device's own fp8, and scales pairs of fp4 by an e8m0.
inputs:
  x: {shape: [R, 32], dtype: fp8, init: {uniform: [16, 64]}}
  scale: {shape: [R, 1], init: {uniform: [0.5, 2]}}
  pairs: {shape: [R, 16], dtype: fp4x2, init: {normal: [0, 3]}}
  power: {shape: [R, 1], dtype: torch.float8_e8m0fnu, init: {uniform: [0.1, 8]}}
outputs:
  y: {shape: [R, 32], dtype: fp8}
  z: {shape: [R, 32]}
cases:
  - {R: 8}
