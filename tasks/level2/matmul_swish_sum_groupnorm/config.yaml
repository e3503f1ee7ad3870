description: Group norm, over G groups of 64 features, of a linear layer's swish plus a vector.
dims: {K: 1024, G: 64, N: G * 64}
inputs:
  x: {shape: [B, K]}
  W: {shape: [N, K], init: {normal: [0, 1 / sqrt(K)]}}
  b: {shape: [N]}
  c: {shape: [N]}
  gamma: {shape: [N], init: {normal: [1, 1]}}
  beta: {shape: [N]}
outputs:
  out: {shape: [B, N]}
flops: 2 * B * K * N
cases:
  - {B: 4096}
  - {B: 8192}
  - {B: 16384}
  - {B: 32768}
  - {B: 65536}
smoke:
  - {B: 131, K: 28, G: 5}
  # Large enough to overflow a formula built on exp.
  - {B: 1, K: 67, G: 3, init: {b: {normal: [0, 60]}}}
  # The variance is so small that eps counts.
  - B: 67
    K: 9
    G: 1
    init: {x: {normal: [0, 0.003]}, b: {normal: [0, 0.003]}, c: {normal: [0, 0.003]}}
  # E[v^2] - mean^2 cancels. The large beta keeps an honest mean's rounding within the tolerance.
  - {B: 9, K: 12, G: 3, init: {c: {normal: [4096, 1]}, beta: {normal: [1000, 1]}}}
  # So few tiles that the sum is split among blocks.
  - {B: 3, K: 68, G: 1}
vary: {B: [1, 100], K: [1, 150], G: [1, 5]}
