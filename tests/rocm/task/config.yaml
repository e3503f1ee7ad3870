description: The product of two 16 x 16 matrices, for kernels that use AMD's libraries.
inputs:
  a: {shape: [16, 16], dtype: fp16}
  b: {shape: [16, 16], dtype: fp16}
outputs:
  out: {shape: [16, 16], dtype: fp32}
cases:
  - {}
