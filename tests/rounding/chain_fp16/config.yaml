description: A gated activation, scaled and added to a residual, in fp16.
dtypes: [fp16]
inputs:
  a: {shape: [N]}
  b: {shape: [N]}
  c: {shape: [N]}
outputs:
  out: {shape: [N]}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
  - {N: 5}
