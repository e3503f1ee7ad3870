description: Causal attention in which each group of G query heads shares a key and value head.
dtypes: [bf16]
dims: {B: 1, Hkv: 8, G: 16, H: Hkv * G, D: 128}
flops: 2 * B * H * T * T * D
inputs:
  # Scores have a deviation of 2, far from uniform attention.
  q: {shape: [B, H, T, D], init: {normal: [0, 2]}}
  k: {shape: [B, Hkv, T, D]}
  v: {shape: [B, Hkv, T, D]}
outputs:
  out: {shape: [B, T, H, D]}
cases:
  - {T: 128}
  - {T: 256}
  - {T: 512}
  - {T: 1024}
  - {T: 2048}
smoke:
  - {B: 2, Hkv: 2, G: 3, T: 5, D: 24}
  - {B: 1, Hkv: 1, G: 2, T: 131, D: 128}
  # Shifts rows of scores so far that exp overflows, unless the maximum is subtracted.
  - {B: 1, Hkv: 3, G: 2, T: 37, D: 40, init: {k: {normal: [32, 1]}}}
  # Each score is one feature of a key, and so exact. -1e4 will not do for minus infinity, as the
  # maximum's start or as a mask. Keys and values are beyond the range of fp16.
  - Hkv: 3
    G: 2
    T: 19
    D: 24
    init: {q: identity, k: {either: [-1048576, 0]}, v: {normal: [0, 100000]}}
  # Nor will -1e9: each query's own key wins with -2^30. Only at D = 16, where scaling is exact.
  - Hkv: 3
    G: 2
    T: 7
    D: 16
    init:
      q: identity
      k: {causal: ["D == 16 ? -pow(2, 32) : -8", "D == 16 ? -pow(2, 33) : -16"]}
vary: {Hkv: [1, 2], G: [1, 3], T: [1, 100], D: [8, 128, 4]}
