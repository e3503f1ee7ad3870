description: >-
  A mixture of gated MLPs in bf16. Each token takes the 2 experts with the largest logits, the lower
  index winning a tie, and mixes their outputs in fp32 by the softmax of those two logits.
dtypes: [bf16]
dims: {E: 8}
inputs:
  x: {shape: [1, T, D]}
  # The router's output is given, so that no rounding can change a token's experts.
  logits: {shape: [1, T, E], dtype: fp32, init: {normal: [0, 1.5]}}
  Wg: {shape: [E, D, F], init: {normal: [0, 2 / sqrt(D)]}}
  Wu: {shape: [E, D, F], init: {normal: [0, 2 / sqrt(D)]}}
  Wd: {shape: [E, D, F], init: {normal: [0, 1 / sqrt(F)]}}
outputs:
  out: {shape: [1, T, D], dtype: fp32}
flops: 12 * T * D * F
cases:
  - {T: 128, D: 256, F: 512}
  - {T: 1024, D: 1024, F: 3584}
  - {T: 2048, D: 2048, F: 7168}
  - {T: 512, D: 4096, F: 14336}
  - {T: 2048, D: 4096, F: 14336}
smoke:
  # Most experts get no token.
  - {T: 1, D: 131, F: 37}
  # Every expert gets more than one tile of tokens.
  - {T: 230, E: 3, D: 24, F: 136}
  # Ties, which ordinary draws also have, though rarely; and exp overflows on these logits.
  - {T: 21, E: 4, D: 132, F: 28, init: {logits: {randint: [100, 104]}}}
  # The search for the largest cannot start from 0, and the gate overflows a swish built on exp(z).
  - {T: 35, E: 3, D: 19, F: 131, init: {x: {normal: [0, 100]}, logits: {normal: [-200, 2]}}}
  # Nor can the search start from -1e9. The tokens are beyond the range of fp16.
  - {T: 9, E: 3, D: 24, F: 24, init: {x: {normal: [0, 1e5]}, logits: {uniform: [-1.4e9, -1.1e9]}}}
vary: {T: [1, 150], E: [3, 8], D: [16, 48], F: [16, 64]}
