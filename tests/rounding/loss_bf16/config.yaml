description: One number, a mean squared error in bf16.
dtypes: [bf16]
inputs:
  a: {shape: [N]}
  b: {shape: [N]}
outputs:
  out: {shape: []}
cases:
  - {N: 16000}
smoke:
  - {N: 247}
  - {N: 3}
