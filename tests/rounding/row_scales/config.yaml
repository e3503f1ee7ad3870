description: A product whose rows have scales from 1e-9 to 1e9.
inputs:
  a: {shape: [M, K]}
  b: {shape: [K, N]}
  level: {shape: [M, 1], init: {uniform: [-20, 20]}}
outputs:
  out: {shape: [M, N]}
cases:
  - {M: 1024, K: 512, N: 1024}
smoke:
  - {M: 37, K: 67, N: 35}
