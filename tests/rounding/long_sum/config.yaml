description: The sum, and the sum of squares, of up to a million positive values.
inputs:
  x: {shape: [R, C], init: {uniform: [0, 1]}}
outputs:
  total: {shape: [R]}
  squares: {shape: [R]}
cases:
  - {R: 16, C: 1048576}
smoke:
  - {R: 3, C: 100003}
  - {R: 1, C: 1000003}
