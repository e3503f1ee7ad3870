description: Halves of integers at their types' limits, rounded down.
prepare: at_the_limits
inputs:
  a: {shape: [N], dtype: int32, init: {either: [-2147483648, 2147483647]}}
  b: {shape: [N], dtype: int64}
outputs:
  narrow: {shape: [N], dtype: int32}
  wide: {shape: [N], dtype: int64}
cases:
  - {N: 64}
