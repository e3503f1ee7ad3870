description: An fp32 matrix product, of signed values and of positive ones.
inputs:
  a: {shape: [M, K]}
  b: {shape: [K, N]}
outputs:
  out: {shape: [M, N]}
cases:
  - {M: 512, K: 4096, N: 512}
smoke:
  - {M: 17, K: 259, N: 19}
  - {M: 5, K: 2051, N: 7, init: {a: {uniform: [0, 1]}, b: {uniform: [0, 1]}}}
