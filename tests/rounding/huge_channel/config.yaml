description: A layer norm whose first channel has a gain of a million.
inputs:
  x: {shape: [R, C]}
  bias: {shape: [C]}
outputs:
  out: {shape: [R, C]}
cases:
  - {R: 4096, C: 1024}
smoke:
  - {R: 37, C: 131}
