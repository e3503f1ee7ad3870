description: Layer normalization of each sample over all its values, with gamma and beta.
dims: {C: 64, H: 256, W: 256}
inputs:
  x: {shape: [B, C, H, W], init: {normal: [1, 2]}}
  gamma: {shape: [C, H, W], init: {normal: [1, 0.5]}}
  beta: {shape: [C, H, W], init: {normal: [0, 0.5]}}
outputs:
  out: {shape: [B, C, H, W]}
cases:
  - {B: 4}
  - {B: 8}
  - {B: 16}
  - {B: 32}
  - {B: 64}
smoke:
  - {B: 2, C: 12, H: 53, W: 59}
  # The squares are beyond the range of fp16.
  - {B: 11, C: 3, H: 13, W: 28, init: {x: {normal: [-900, 300]}}}
  # Small enough for epsilon to matter.
  - {B: 1, C: 5, H: 7, W: 9, init: {x: {normal: [0.001, 0.003]}}}
  # E[x^2] - mean^2 cancels. The large beta keeps an honest mean's rounding within the tolerance.
  - {B: 13, C: 3, H: 5, W: 12, init: {x: {normal: [4096, 1]}, beta: {normal: [1000, 0.5]}}}
vary: {B: [1, 9], C: [1, 12], H: [2, 40], W: [4, 40]}
