description: A 3 x 3 convolution, instance norm without gamma or beta, divided by 2.
dims: {C: 64, K: 128}
inputs:
  x: {shape: [B, C, H, W]}
  w: {shape: [K, C, 3, 3], init: {normal: [0, 1 / sqrt(9 * C)]}}
  # The norm cancels it.
  b: {shape: [K], init: {normal: [0, 0.5]}, no_effect: true}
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
  - {B: 1, C: 2, K: 33, H: 12, W: 68}
  - {B: 1, C: 13, K: 3, H: 21, W: 133}
  - {B: 1, C: 1, K: 2, H: 70, W: 130}
  # Variances so small that epsilon counts.
  - {B: 3, C: 3, K: 5, H: 7, W: 6, init: {x: {normal: [0, 0.003]}, b: zeros}}
  # E[z^2] - mean^2 cancels, with or without b. Whole numbers keep z exact. Only this case has C = 1
  # and so the large mean: over larger planes, an honest mean's rounding would exceed the tolerance.
  - B: 24
    C: 1
    K: 2
    H: 7
    W: 7
    init: {x: {randint: [(C == 1) * 108 - 4, (C == 1) * 108 + 5]}, w: {either: [1, 1]}, b: zeros}
vary: {B: [1, 2], C: [2, 10], K: [2, 34], H: [6, 20], W: [6, 80]}
