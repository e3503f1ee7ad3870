description: A cosine of large angles, which the reference rounds to bf16.
dtypes: [bf16]
inputs:
  x: {shape: [N]}
  position: {shape: [N], init: {uniform: [0, 64]}}
  rate: {shape: [N], init: {uniform: [0, 1]}}
outputs:
  out: {shape: [N]}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
