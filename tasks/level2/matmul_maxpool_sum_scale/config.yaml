description: Half the sum of the maxima of adjacent pairs of a linear layer's features.
dims: {K: 32768, N: 32768}
inputs:
  x: {shape: [B, K]}
  W: {shape: [N, K], init: {normal: [0, 1 / sqrt(K)]}}
  # This mean centres the maxima on 0. Otherwise their sum would be nearly constant.
  b: {shape: [N], init: {normal: [-0.8, 1]}}
outputs:
  out: {shape: [B]}
flops: 2 * B * K * N
cases:
  - {B: 32}
  - {B: 64}
  - {B: 128}
  - {B: 256}
  - {B: 512}
smoke:
  - {B: 27, K: 132, N: 136}
  - {B: 37, K: 52, N: 1540}
  - {B: 131, K: 28, N: 132}
  # The odd feature is dropped.
  - {B: 5, K: 67, N: 35}
  # A maximum cannot start from -1e4 or -1e9.
  - {B: 3, K: 12, N: 20, init: {b: {uniform: [-2e12, -1e12]}}}
vary: {B: [1, 100], K: [1, 150], N: [2, 300]}
