description: Causal softmax attention.
dtypes: [bf16]
dims: {B: 1, H: 32, D: 128}
flops: 2 * B * H * T * T * D
inputs:
  # Scores have a deviation of 2, so a few dozen keys carry a row however long it is.
  q: {shape: [B, H, T, D], init: {normal: [0, 2]}}
  k: {shape: [B, H, T, D]}
  v: {shape: [B, H, T, D]}
outputs:
  out: {shape: [B, H, T, D]}
cases:
  - {T: 256}
  - {T: 512}
  - {T: 1024}
  - {T: 2048}
  - {T: 4096}
smoke:
  - {B: 2, H: 3, T: 1, D: 24}
  - {B: 1, H: 1, T: 197, D: 128}
  - {B: 1, H: 5, T: 131, D: 37}
  # The keys' mean shifts whole rows of scores beyond the range of exp, and leaves the weights alone.
  - {B: 1, H: 2, T: 70, D: 40, init: {k: {normal: [32, 1]}}}
  # Each score is one feature of a key, and so exact. -1e4 will not do for minus infinity, as the
  # maximum's start or as a mask. Keys and values are beyond the range of fp16.
  - H: 5
    T: 19
    D: 24
    init: {q: identity, k: {either: [-1048576, 0]}, v: {normal: [0, 100000]}}
  # Nor will -1e9: each query's own key wins with -2^30. Only at D = 16, where scaling is exact.
  - H: 5
    T: 7
    D: 16
    init:
      q: identity
      k: {causal: ["D == 16 ? -pow(2, 32) : -8", "D == 16 ? -pow(2, 33) : -16"]}
  # Not aligned, with too few tiles to fill the device.
  - {B: 1, H: 1, T: 67, D: 13}
vary: {B: [1, 2], H: [1, 2], T: [1, 140], D: [8, 128]}
