description: The gradients of a layer norm's input, gamma and beta, from the statistics that it saved.
prepare: save_statistics
inputs:
  # With a mean of 0, so would be the mean that the gradient of x subtracts.
  grad_out: {shape: [B, D], init: {normal: [0.5, 1]}}
  x: {shape: [B, D], init: {normal: [1, 2]}}
  gamma: {shape: [D], init: {normal: [1, 0.5]}}
  mean: {shape: [B, 1], no_effect: true}
  rstd: {shape: [B, 1], no_effect: true}
outputs:
  grad_x: {shape: [B, D]}
  grad_gamma: {shape: [D]}
  grad_beta: {shape: [D]}
bytes: 4 * (3 * B * D + 3 * D + 2 * B)
cases:
  - {B: 8192, D: 768}
  - {B: 16384, D: 1600}
  - {B: 8192, D: 4096}
  - {B: 8192, D: 8192}
  - {B: 32768, D: 4096}
smoke:
  # Many blocks, of several rows each.
  - {B: 141, D: 21}
  - {B: 5, D: 524}
  # The squares are beyond the range of fp16.
  - {B: 3, D: 515, init: {x: {normal: [-900, 300]}}}
  # Deviations far below the root of epsilon, so rstd is not 1 / deviation.
  - {B: 37, D: 12, init: {x: {normal: [0.001, 0.003]}}}
vary: {B: [2, 80], D: [8, 600]}
