description: One number, a mean squared error in fp16.
dtypes: [fp16]
inputs:
  a: {shape: [N]}
  b: {shape: [N]}
outputs:
  out: {shape: []}
cases:
  - {N: 16000}
smoke:
  - {N: 247}
