description: Row softmax of a linear layer's output. The dropout between them is inactive.
dims: {K: 16384, N: 16384}
inputs:
  x: {shape: [B, K]}
  W: {shape: [N, K], init: {normal: [0, 1 / sqrt(K)]}}
  b: {shape: [N]}
outputs:
  out: {shape: [B, N]}
flops: 2 * B * K * N
cases:
  - {B: 64}
  - {B: 128}
  - {B: 256}
  - {B: 512}
  - {B: 1024}
smoke:
  - {B: 37, K: 100, N: 132}
  - {B: 130, K: 28, N: 264}
  - {B: 2, K: 19, N: 1027}
  # exp overflows unless the row's maximum is subtracted. With x = 0 the logits are exact: in some
  # orders of summing, logits this large would gather more rounding than the tolerance allows.
  - {B: 5, K: 70, N: 35, init: {x: zeros, b: {normal: [100, 2]}}}
  # exp underflows if the maximum starts from 0.
  - {B: 3, K: 8, N: 36, init: {x: zeros, b: {normal: [-120, 2]}}}
  # Nor can it start from -1e4 or -1e9. Only in a row of one value is every honest formula exact.
  - {B: 9, K: 5, N: 1, init: {b: {normal: ["N == 1 ? -pow(2, 40) : 0", 1]}}}
vary: {B: [1, 100], K: [1, 150], N: [2, 300]}
