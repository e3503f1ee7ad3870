description: Adds a broadcast row to a transposed view, into rows with gaps between them.
inputs:
  x: {shape: [R, C], strides: [1, R + 3]}
  bias: {shape: [R, C], strides: [0, 1]}
outputs:
  y: {shape: [R, C], strides: [2 * C, 1]}
cases:
  - {R: 5, C: 7}
