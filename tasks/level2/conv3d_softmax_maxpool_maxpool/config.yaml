description: A 3 x 3 x 3 convolution, softmax over the channels, then two 2 x 2 x 2 max pools.
dims: {C: 3, K: 16}
inputs:
  x: {shape: [B, C, D, H, W]}
  w: {shape: [K, C, 3, 3, 3], init: {normal: [0, 1 / sqrt(27 * C)]}}
  b: {shape: [K], init: {normal: [0, 0.5]}}
outputs:
  out: {shape: [B, K, (D - 2) / 4, (H - 2) / 4, (W - 2) / 4]}
# Only the results inside a window are needed.
flops: 54 * C * 64 * numel(out)
cases:
  - {B: 16, D: 16, H: 32, W: 32}
  - {B: 32, D: 16, H: 32, W: 32}
  - {B: 64, D: 16, H: 32, W: 32}
  - {B: 128, D: 16, H: 32, W: 32}
  - {B: 64, D: 16, H: 16, W: 16}
smoke:
  - {B: 2, D: 11, H: 12, W: 20}
  - {B: 3, C: 1, K: 5, D: 10, H: 15, W: 13}
  # exp overflows unless the maximum is subtracted.
  - {B: 1, C: 2, K: 11, D: 6, H: 9, W: 14, init: {b: {normal: [100, 0.5]}}}
  # exp underflows if the maximum starts from 0.
  - {B: 2, C: 4, K: 3, D: 7, H: 6, W: 11, init: {b: {normal: [-110, 0.5]}}}
  # One window per sample.
  - {B: 3, C: 2, K: 7, D: 6, H: 7, W: 9}
  # The maximum cannot start from -1e4 or -1e9. Only over one channel is every honest formula exact.
  - {B: 2, C: 1, K: 1, D: 6, H: 6, W: 10, init: {b: {normal: ["K == 1 ? -pow(2, 40) : 0", 0.5]}}}
vary: {B: [1, 3], C: [1, 4], K: [3, 16], D: [6, 12], H: [6, 15], W: [6, 20]}
