description: Causal multi-head self-attention, with its input and output projections.
dims: {heads: 8, D: 96, C: heads * D}
flops: 8 * B * T * C * C + 2 * B * T * T * C
inputs:
  x: {shape: [B, T, C]}
  # Scores have a deviation above 2, so a few keys take most of the weight.
  Wqkv: {shape: [3 * C, C], init: {normal: [0, 1.5 / sqrt(C)]}}
  bqkv: {shape: [3 * C], init: {normal: [0, 0.5]}}
  Wo: {shape: [C, C], init: {normal: [0, 1 / sqrt(C)]}}
  bo: {shape: [C], init: {normal: [0, 0.5]}}
outputs:
  out: {shape: [B, T, C]}
cases:
  - {B: 16, T: 256}
  - {B: 32, T: 256}
  - {B: 64, T: 512}
  - {B: 128, T: 512}
  - {B: 16, T: 1024}
smoke:
  - {B: 1, T: 261, heads: 2, D: 12}
  - {B: 2, T: 17, heads: 2, D: 96}
  # Scores in the hundreds: exp fails unless the row's maximum is subtracted.
  - {B: 3, T: 5, heads: 5, D: 4, init: {bqkv: {normal: [0, 16]}}}
  # Scores in the millions, of both signs, so that no finite number will do for minus infinity.
  # Only with two positions: among more, rounding would decide some near ties.
  - {B: 3, T: 2, heads: 3, D: 8, init: {x: {normal: [0, "T == 2 ? 2000 : 1"]}}}
vary: {B: [1, 2], T: [1, 140], heads: [1, 3], D: [4, 36, 4]}
