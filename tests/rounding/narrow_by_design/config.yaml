description: An fp32 product of values that the reference rounds to fp16, and signs.
inputs:
  a: {shape: [M, K], init: {uniform: [0, 1]}}
  b: {shape: [K, N], init: {either: [-1, 1]}}
outputs:
  out: {shape: [M, N]}
cases:
  - {M: 512, K: 1024, N: 512}
smoke:
  - {M: 17, K: 259, N: 19}
