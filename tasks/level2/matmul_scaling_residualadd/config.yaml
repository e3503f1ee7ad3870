description: Half of a linear layer's output, added to that output.
dims: {K: 4096, N: 4096}
inputs:
  x: {shape: [B, K]}
  W: {shape: [N, K], init: {normal: [0, 1 / sqrt(K)]}}
  b: {shape: [N]}
outputs:
  out: {shape: [B, N]}
flops: 2 * B * K * N
cases:
  - {B: 2048}
  - {B: 4096}
  - {B: 8192}
  - {B: 16384}
  - {B: 32768}
smoke:
  - {B: 133, K: 36, N: 264}
  - {B: 67, K: 101, N: 131}
  - {B: 1, K: 1, N: 5}
  # Beyond the range of fp16.
  - {B: 9, K: 23, N: 1, init: {x: {normal: [0, 100000]}}}
  # So few tiles that the sum is split among blocks.
  - {B: 5, K: 67, N: 35}
vary: {B: [1, 150], K: [1, 130], N: [1, 250]}
