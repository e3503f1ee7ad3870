description: A GPT block of causal self-attention and an MLP, each with a layer norm and a residual.
dims: {heads: 8, D: 96, C: heads * D, F: 3072}
flops: 8 * B * T * C * C + 2 * B * T * T * C + 4 * B * T * C * F
inputs:
  x: {shape: [B, T, C], init: {normal: [0.5, 1.5]}}
  gamma1: {shape: [C], init: {uniform: [0.5, 1.5]}}
  beta1: {shape: [C], init: {normal: [0, 0.5]}}
  # Scores have a deviation of about 2, so a few keys take most of the weight.
  Wqkv: {shape: [3 * C, C], init: {normal: [0, 1.3 / sqrt(C)]}}
  bqkv: {shape: [3 * C], init: {normal: [0, 0.5]}}
  Wo: {shape: [C, C], init: {normal: [0, 1 / sqrt(C)]}}
  bo: {shape: [C], init: {normal: [0, 0.5]}}
  gamma2: {shape: [C], init: {uniform: [0.5, 1.5]}}
  beta2: {shape: [C], init: {normal: [0, 0.5]}}
  # GELU's argument has a deviation of about 1.5 and the MLP dominates, so that exact GELU fails.
  W1: {shape: [F, C], init: {normal: [0, 1.2 / sqrt(C)]}}
  b1: {shape: [F], init: {normal: [0, 0.5]}}
  W2: {shape: [C, F], init: {normal: [0, 3 / sqrt(F)]}}
  b2: {shape: [C], init: {normal: [0, 0.5]}}
outputs:
  out: {shape: [B, T, C]}
cases:
  - {B: 16, T: 256}
  - {B: 32, T: 256}
  - {B: 64, T: 512}
  - {B: 128, T: 512}
  - {B: 16, T: 1024}
smoke:
  - {B: 1, T: 259, heads: 2, D: 12, F: 44}
  - {B: 2, T: 9, heads: 2, D: 68, F: 132}
  # Scores in the hundreds: exp fails unless the row's maximum is subtracted.
  - {B: 3, T: 5, heads: 5, D: 4, F: 8, init: {bqkv: {normal: [0, 16]}}}
  # Scores in the millions, of both signs, so that no finite number will do for minus infinity.
  # Only with two positions: among more, rounding would decide some near ties.
  - {B: 3, T: 2, heads: 3, D: 8, F: 8, init: {gamma1: {uniform: [0.5, "T == 2 ? 3000 : 1.5"]}}}
  # E[x^2] - mean^2 cancels in both norms, and b1 overflows a tanh built on exp.
  - {B: 2, T: 11, heads: 2, D: 12, F: 12, init: {x: {normal: [8192, 1]}, b1: {normal: [0, 20]}}}
  # Variances so small that epsilon counts in both norms.
  - B: 1
    T: 7
    heads: 2
    D: 8
    F: 12
    init: {x: {normal: [0, 0.003]}, Wo: {normal: [0, 0.003 / sqrt(C)]}, bo: {normal: [0, 0.003]}}
vary: {B: [1, 2], T: [1, 100], heads: [1, 3], D: [8, 28, 4], F: [8, 140, 4]}
