description: Rotates queries and keys in place, where they lie in the rows of a packed projection.
dtypes: [bf16]
dims: {D: 128, S: 131072, row: (H + 2 * Hkv) * D}
prepare: make_table
inputs:
  q: {shape: [T, H, D], strides: [row, D, 1]}
  k: {shape: [T, Hkv, D], strides: [row, D, 1]}
  positions: {shape: [T], dtype: int64, init: {randint: [0, S]}}
  # For each position, the cosines of its D / 2 angles and then their sines.
  table: {shape: [S, D], dtype: fp32, init: {uniform: [-3.14, 3.14]}}
outputs:
  q: {}
  k: {}
bytes: T * (4 * (H + Hkv) * D + 4 * D + 8)
cases:
  - {name: llama3_70b_decode, T: 128, H: 64, Hkv: 8}
  - {name: gpt_oss, T: 2048, H: 64, Hkv: 8, D: 64}
  - {name: llama3_8b, T: 8192, H: 32, Hkv: 8}
  - {name: qwen3_235b, T: 8192, H: 64, Hkv: 4, S: 40960}
  - {name: llama3_405b, T: 16384, H: 128, Hkv: 8}
smoke:
  - {T: 19, H: 6, Hkv: 3, S: 40}
  - {T: 5, H: 1, Hkv: 1, D: 48, S: 300}
  # Beyond the range of fp16.
  - {T: 3, H: 9, Hkv: 3, D: 16, S: 7, init: {k: {normal: [0, 100000]}}}
  - {T: 0, H: 2, Hkv: 1, D: 16, S: 4}
vary: {T: [1, 30], H: [1, 9], Hkv: [1, 4], D: [16, 128, 16]}
