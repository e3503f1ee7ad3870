description: Small values added to 1000, which absorbs their low bits.
inputs:
  x: {shape: [R, C], init: {uniform: [0, 0.1]}}
outputs:
  each: {shape: [R, C]}
  total: {shape: [R]}
cases:
  - {R: 4096, C: 1024}
smoke:
  - {R: 67, C: 131}
