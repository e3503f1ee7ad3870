description: An RMS norm in bf16 that the reference takes in fp32, of many rows and of one.
dtypes: [bf16]
inputs:
  x: {shape: [R, C]}
  gain: {shape: [C], init: {uniform: [0.5, 1.5]}}
outputs:
  out: {shape: [R, C]}
cases:
  - {R: 4096, C: 4096}
smoke:
  - {R: 19, C: 259}
  - {R: 1, C: 1027}
