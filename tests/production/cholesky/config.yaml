description: The Cholesky factor of a positive definite matrix.
prepare: positive_definite
inputs:
  a: {shape: [N, N]}
outputs:
  lower: {shape: [N, N]}
cases:
  - {N: 12}
