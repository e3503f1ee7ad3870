description: Copies each token's keys and values to its slot of a paged cache, in place.
dtypes: [bf16]
# Pages have P slots. Of the T tokens, `padding` only fill the batch, and have the slot -1.
dims: {Hkv: 8, D: 128, P: 16, pages: 8192, padding: T / 16, row: (H + 2 * Hkv) * D}
prepare: choose_slots
inputs:
  k: {shape: [T, Hkv, D], strides: [row, D, 1]}
  v: {shape: [T, Hkv, D], strides: [row, D, 1]}
  slots: {shape: [T], dtype: int64}
  k_cache: {shape: [pages, P, Hkv, D]}
  v_cache: {shape: [pages, P, Hkv, D]}
outputs:
  k_cache: {}
  v_cache: {}
tolerance: {rtol: 0, atol: 0}
bytes: 8 * (T - padding) * Hkv * D + 8 * T
cases:
  - {name: llama3_70b_decode, T: 256, H: 64, pages: 2048}
  - {name: gpt_oss, T: 4096, H: 64, D: 64, pages: 2048}
  - {name: qwen3_235b, T: 8192, H: 64, Hkv: 4, pages: 4096}
  - {name: llama3_8b, T: 16384, H: 32, pages: 4096}
  - {name: gemma3_27b, T: 32768, H: 32, Hkv: 16, pages: 4096}
smoke:
  - {T: 37, H: 6, Hkv: 3, D: 24, pages: 5, padding: T / 4}
  # Every slot is written, the first and the last too, with values beyond the range of fp16.
  - {T: 42, H: 1, Hkv: 1, D: 8, P: 7, pages: 6, padding: 0, init: {v: {normal: [0, 100000]}}}
  - {T: 0, H: 2, Hkv: 1, D: 8, pages: 3}
vary: {T: [1, 42], Hkv: [1, 4], D: [8, 128, 8]}
