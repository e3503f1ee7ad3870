description: A product under a ReLU that leaves few values, and under a clamp.
inputs:
  a: {shape: [M, K]}
  b: {shape: [K, N], init: {normal: [0, 1 / sqrt(K)]}}
outputs:
  sparse: {shape: [M, N]}
  clamped: {shape: [M, N]}
cases:
  - {M: 2048, K: 1024, N: 2048}
smoke:
  - {M: 131, K: 67, N: 129}
