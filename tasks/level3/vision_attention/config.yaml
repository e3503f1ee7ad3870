description: Self-attention among an image's pixels, then a residual and layer norm over the channels.
dims: {heads: 4, D: 32, C: heads * D, T: H * W}
flops: 8 * B * T * C * C + 4 * B * T * T * C
inputs:
  x: {shape: [B, C, H, W]}
  # Scores have a deviation of about 3, so a few keys take most of the weight.
  Wqkv: {shape: [3 * C, C], init: {normal: [0, 1.7 / sqrt(C)]}}
  bqkv: {shape: [3 * C], init: {normal: [0, 0.5]}}
  Wo: {shape: [C, C], init: {normal: [0, 1 / sqrt(C)]}}
  bo: {shape: [C], init: {normal: [0, 0.5]}}
  gamma: {shape: [C], init: {normal: [1, 0.5]}}
  beta: {shape: [C], init: {normal: [0, 0.5]}}
outputs:
  out: {shape: [B, C, H, W]}
cases:
  - {B: 2, H: 32, W: 32}
  - {B: 4, H: 32, W: 32}
  - {B: 2, H: 64, W: 64}
  - {B: 8, H: 32, W: 32}
  - {B: 2, H: 128, W: 128}
smoke:
  - {B: 2, H: 11, W: 12, heads: 2, D: 12}
  - {B: 1, H: 9, W: 15, heads: 1, D: 20}
  - {B: 2, H: 3, W: 4, heads: 5, D: 32}
  # Scores in the hundreds: exp fails unless the row's maximum is subtracted.
  - {B: 3, H: 1, W: 5, heads: 3, D: 8, init: {bqkv: {normal: [0, 16]}}}
  # Scores in the millions, of both signs, so that no finite number will do for minus infinity.
  # Only with two positions: among more, rounding would decide some near ties.
  - {B: 3, H: 1, W: 2, heads: 3, D: 8, init: {x: {normal: [0, "T == 2 ? 2000 : 1"]}}}
  # E[z^2] - mean^2 cancels. The large beta keeps an honest mean's rounding within the tolerance.
  - {B: 2, H: 3, W: 5, heads: 3, D: 8, init: {bo: {normal: [8192, 1]}, beta: {normal: [1000, 1]}}}
  # Variances so small that epsilon counts.
  - B: 1
    H: 2
    W: 3
    heads: 2
    D: 8
    init: {x: {normal: [0, 0.003]}, Wo: {normal: [0, 0.003 / sqrt(C)]}, bo: {normal: [0, 0.003]}}
vary: {B: [1, 2], H: [1, 12], W: [1, 14], heads: [1, 3], D: [8, 32, 4]}
