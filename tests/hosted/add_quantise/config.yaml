description: Adds to a residual in place, and stores the sum as fp8 too.
inputs:
  x: {shape: [T, D], strides: [D + 3, 1]}
  residual: {shape: [T, D]}
  bias: {shape: [D], dtype: fp8}
outputs:
  residual: {}
  q: {shape: [T, D], dtype: fp8, strides: [D + 5, 1]}
cases:
  - {T: 8, D: 64}
smoke:
  - {T: 3, D: 37}
  - {T: 0, D: 16}
