description: Large integers, one with a relative tolerance and one beyond 2^53 with an absolute one.
inputs:
  x: {shape: [N], dtype: int64, init: {randint: [-1000000000, 1000000000]}}
outputs:
  near: {shape: [N], dtype: int64, tolerance: {rtol: 1e-3, atol: 0}}
  square: {shape: [N], dtype: int64, tolerance: {rtol: 0, atol: 2}}
cases:
  - {N: 1048576}
smoke:
  - {N: 1027}
