description: Results that seldom depend on their inputs' low bits.
inputs:
  x: {shape: [R, C], init: {normal: [0, 4]}}
  y: {shape: [R, C]}
outputs:
  sign: {shape: [R, C]}
  whole: {shape: [R, C]}
  kept: {shape: [R, C]}
  best: {shape: [R], dtype: int64}
cases:
  - {R: 4096, C: 1024}
smoke:
  - {R: 37, C: 131}
