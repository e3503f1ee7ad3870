description: One number, a dot product of bf16 values.
dtypes: [bf16]
inputs:
  a: {shape: [K]}
  b: {shape: [K]}
outputs:
  out: {shape: []}
cases:
  - {K: 65536}
smoke:
  - {K: 1027}
  - {K: 7}
