description: RetNet's retention, whose scores decay at a fixed rate for each head.
dtypes: [bf16]
dims: {B: 1, H: 16, D: 256}
flops: 2 * B * H * T * T * D
inputs:
  q: {shape: [B, H, T, D]}
  k: {shape: [B, H, T, D]}
  v: {shape: [B, H, T, D]}
outputs:
  out: {shape: [B, H, T, D]}
cases:
  - {T: 128}
  - {T: 256}
  - {T: 512}
  - {T: 1024}
  - {T: 2048}
smoke:
  - {B: 2, H: 3, T: 3, D: 24}
  - {B: 1, H: 1, T: 129, D: 256}
  # Small scores, so that the divisor of the first 25 or so rows is 1.
  - {B: 1, H: 2, T: 70, D: 44, init: {q: {normal: [0, 0.07 / sqrt(D)]}}}
  # Beyond the range of fp16.
  - H: 2
    T: 19
    D: 20
    init: {q: {normal: [0, 1e-6]}, k: {normal: [0, 1e6]}, v: {normal: [0, 1e6]}}
vary: {H: [1, 3], T: [1, 100], D: [8, 256, 4]}
