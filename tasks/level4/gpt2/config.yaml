description: GPT-2's whole forward pass, from token ids to logits. Each weight holds all L layers'.
# P is the number of positions that the model has, and V the size of its vocabulary.
dims: {L: 12, heads: 12, D: 64, C: heads * D, F: 4 * C, P: 1024, V: 50257}
flops: B * T * C * (L * (8 * C + 2 * T + 4 * F) + 2 * V)
inputs:
  ids: {shape: [B, T], dtype: int64, init: {randint: [0, V]}}
  # Also the weight of the logits.
  wte: {shape: [V, C]}
  wpe: {shape: [P, C]}
  gamma1: {shape: [L, C], init: {uniform: [0.5, 1.5]}}
  beta1: {shape: [L, C], init: {normal: [0, 0.25]}}
  # Scores have a deviation of about 1.5. Larger ones would magnify rounding, layer after layer.
  Wqkv: {shape: [L, 3 * C, C], init: {normal: [0, 1.1 / sqrt(C)]}}
  bqkv: {shape: [L, 3 * C], init: {normal: [0, 0.25]}}
  Wo: {shape: [L, C, C], init: {normal: [0, 1 / sqrt(C)]}}
  bo: {shape: [L, C], init: {normal: [0, 0.25]}}
  gamma2: {shape: [L, C], init: {uniform: [0.5, 1.5]}}
  beta2: {shape: [L, C], init: {normal: [0, 0.25]}}
  # GELU's argument has a deviation of about 1.3 and the MLP dominates, so that exact GELU fails.
  W1: {shape: [L, F, C], init: {normal: [0, 1.2 / sqrt(C)]}}
  b1: {shape: [L, F], init: {normal: [0, 0.25]}}
  W2: {shape: [L, C, F], init: {normal: [0, 3 / sqrt(F)]}}
  b2: {shape: [L, C], init: {normal: [0, 0.25]}}
  gamma: {shape: [C], init: {uniform: [0.5, 1.5]}}
  beta: {shape: [C], init: {normal: [0, 0.25]}}
outputs:
  logits: {shape: [B, T, V]}
cases:
  - {B: 1, T: 1023}
  - {B: 8, T: 512}
  - {B: 32, T: 256}
  - {B: 16, T: 1024}
  - {B: 1024, T: 32}
smoke:
  - {B: 2, T: 5, L: 2, heads: 3, D: 12, P: 41, V: 131}
  - {B: 1, T: 131, L: 1, heads: 1, D: 8, P: 131, V: 19}
  - {B: 1, T: 3, L: 1, heads: 1, D: 64, F: 8, P: 40, V: 7}
  # Variances so small that epsilon counts in the first norm.
  - B: 3
    T: 4
    L: 1
    heads: 2
    D: 8
    P: 40
    V: 11
    init: {wte: {normal: [0, 0.003]}, wpe: {normal: [0, 0.003]}}
vary: {B: [1, 3], T: [2, 40], L: [1, 2], heads: [1, 2], D: [8, 20, 4], V: [7, 140]}
