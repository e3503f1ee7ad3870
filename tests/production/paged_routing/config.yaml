description: Appends strided keys to an fp8 cache in place, and picks each token's two best experts.
prepare: make_inputs
observe: what_matters
inputs:
  keys: {shape: [T, D], strides: [3 * D, 1], init: {uniform: [1, 2]}}
  slots: {shape: [T], dtype: int64}
  cache: {shape: [S, D], dtype: fp8_e5m2}
  scores: {shape: [T, E], init: {randint: [0, 4]}}
outputs:
  cache: {}
  best: {shape: [T, 2], dtype: int32}
cases:
  - {T: 37, D: 5, S: 50, E: 6}
