description: A tenth of a long fp64 sum, and a dot product that cancels.
inputs:
  x: {shape: [R, C], dtype: fp64, init: {uniform: [0, 1]}}
  w: {shape: [C], dtype: fp64}
outputs:
  total: {shape: [R], dtype: fp64}
  dot: {shape: [R], dtype: fp64}
cases:
  - {R: 16, C: 1048576}
smoke:
  - {R: 2, C: 100003}
  - {R: 67, C: 35}
