description: Attention of one new token of each sequence to its pages of keys and values.
dtypes: [bf16]
dims:
  Hkv: 8
  H: Hkv * G
  D: 128
  P: 16
  # The B sequences have the lengths shortest, shortest + step, and so on, in a random order.
  longest: shortest + (B - 1) * step
  tokens: B * (shortest + longest) / 2
  span: cdiv(longest, P)
prepare: deal_pages
inputs:
  # Scores have a deviation of 2, far from uniform attention.
  q: {shape: [B, H, D], init: {normal: [0, 2]}}
  k_cache: {shape: [B * span, P, Hkv, D]}
  v_cache: {shape: [B * span, P, Hkv, D]}
  page_table: {shape: [B, span], dtype: int32}
  lengths: {shape: [B], dtype: int32}
outputs:
  out: {shape: [B, H, D]}
bytes: 4 * (tokens * Hkv + B * H) * D + 4 * (tokens / P + B)
cases:
  - {name: llama3_8b_short, B: 32, G: 4, shortest: 100, step: 29}
  - {name: llama3_8b_one_long, B: 1, G: 4, shortest: 32000, step: 0}
  - {name: qwen3_235b, B: 64, Hkv: 4, G: 16, shortest: 1000, step: 33}
  - {name: qwen3_32b, B: 8, G: 8, shortest: 8000, step: 1111}
  - {name: llama3_70b, B: 128, G: 8, shortest: 1000, step: 17}
smoke:
  - {B: 3, Hkv: 2, G: 3, D: 24, shortest: 1, step: 32}
  - {B: 1, Hkv: 1, G: 16, shortest: 147, step: 0}
  # Shifts rows of scores so far that exp overflows, unless the maximum is subtracted.
  - {B: 2, Hkv: 1, G: 4, D: 40, shortest: 15, step: 83, init: {k_cache: {normal: [32, 1]}}}
  # Each score is one feature of a key, and so exact. -1e4 will not do for minus infinity. Keys and
  # values are beyond the range of fp16.
  - B: 2
    Hkv: 1
    G: 8
    D: 16
    shortest: 2
    step: 64
    init: {q: identity, k_cache: {either: [-1048576, -524288]}, v_cache: {normal: [0, 100000]}}
vary: {B: [1, 3], Hkv: [1, 2], G: [1, 16], D: [16, 128, 8], shortest: [1, 70], step: [0, 30]}
