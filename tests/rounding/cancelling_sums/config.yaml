description: The difference of two nearly equal sums, and rows less their means.
inputs:
  x: {shape: [R, C], init: {uniform: [0, 1]}}
  step: {shape: [R, C], init: {normal: [0, 0.01]}}
outputs:
  change: {shape: [R]}
  centred: {shape: [R, C]}
cases:
  - {R: 4096, C: 1024}
smoke:
  - {R: 37, C: 515}
