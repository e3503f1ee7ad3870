description: Running sums of positive values, and of signed ones, which cross zero.
inputs:
  x: {shape: [R, C], init: {uniform: [0, 1]}}
  steps: {shape: [R, C]}
outputs:
  rising: {shape: [R, C]}
  walk: {shape: [R, C]}
cases:
  - {R: 128, C: 131072}
smoke:
  - {R: 1, C: 100003}
