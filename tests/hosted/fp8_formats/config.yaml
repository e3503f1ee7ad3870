description: Rounds to each fp8 format with saturation, and reads each back. The bytes must be PyTorch's.
inputs:
  x: {shape: [N], init: {uniform: [-2, 2]}}
  exponent: {shape: [N], dtype: int32, init: {randint: [-19, 18]}}
outputs:
  codes: {shape: [4, N], dtype: uint8}
  values: {shape: [4, N]}
cases:
  - {N: 1024}
smoke:
  - {N: 512, init: {x: {either: [1.0625, -1.375]}}}
