description: The product of two fp16 values, which takes one rounding.
dtypes: [fp16]
inputs:
  a: {shape: [N]}
  b: {shape: [N]}
outputs:
  out: {shape: [N]}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
