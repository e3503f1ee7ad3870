description: Causal attention within each of several sequences that lie end to end.
dtypes: [bf16]
dims:
  Hkv: 8
  H: Hkv * G
  D: 128
  # The B sequences have the lengths shortest, shortest + step, and so on, in a random order.
  longest: shortest + (B - 1) * step
  T: B * (shortest + longest) / 2
  row: (H + 2 * Hkv) * D
prepare: cut_sequences
inputs:
  # Views of a packed projection. Scores have a deviation of 2, far from uniform attention.
  q: {shape: [T, H, D], strides: [row, D, 1], init: {normal: [0, 2]}}
  k: {shape: [T, Hkv, D], strides: [row, D, 1]}
  v: {shape: [T, Hkv, D], strides: [row, D, 1]}
  starts: {shape: [B + 1], dtype: int32}
outputs:
  out: {shape: [T, H, D]}
flops: 2 * H * D * (B * shortest * longest + step * step * B * (B - 1) * (2 * B - 1) / 6)
cases:
  - {name: llama3_8b_short, B: 12, G: 4, shortest: 17, step: 21}
  - {name: qwen3_235b, B: 8, Hkv: 4, G: 16, shortest: 100, step: 131}
  - {name: llama3_8b_long, B: 3, G: 4, shortest: 1400, step: 1300}
  - {name: qwen3_32b, B: 8, G: 8, shortest: 50, step: 251}
  - {name: llama3_70b, B: 12, G: 8, shortest: 600, step: 139}
smoke:
  # One sequence is empty.
  - {B: 3, Hkv: 2, G: 2, D: 24, shortest: 0, step: 5}
  - {B: 2, Hkv: 1, G: 1, shortest: 1, step: 130}
  # Shifts rows of scores so far that exp overflows, unless the maximum is subtracted.
  - {B: 2, Hkv: 1, G: 1, D: 40, shortest: 3, step: 64, init: {k: {normal: [32, 1]}}}
  # Each score is one feature of a key, and so exact. -1e4 will not do for minus infinity, as the
  # maximum's start or as a mask. Keys and values are beyond the range of fp16.
  - B: 2
    Hkv: 1
    G: 3
    D: 16
    shortest: 4
    step: 7
    init: {q: identity, k: {either: [-1048576, 0]}, v: {normal: [0, 100000]}}
vary: {B: [1, 3], Hkv: [1, 2], G: [1, 2], D: [16, 128, 8], shortest: [1, 40], step: [0, 20]}
