description: Picks each token's K best experts, best first, and weighs them by their softmax.
dtypes: [bf16]
observe: merit
inputs:
  # In bf16, many tokens have equal logits among their best.
  logits: {shape: [T, E], init: {normal: [0, 2]}}
outputs:
  weights: {shape: [T, K], dtype: fp32}
  experts: {shape: [T, K], dtype: int32}
tolerance: {rtol: 1e-4, atol: 1e-7}
cases:
  - {name: qwen3_235b_decode, T: 128, E: 128, K: 8}
  - {name: mixtral_8x7b, T: 8192, E: 8, K: 2}
  - {name: gpt_oss_120b, T: 8192, E: 128, K: 4}
  - {name: qwen3_235b_prefill, T: 16384, E: 128, K: 8}
  - {name: qwen3_next, T: 16384, E: 512, K: 10}
smoke:
  - {T: 7, E: 504, K: 10}
  - {T: 131, E: 8, K: 2}
  # Ties everywhere.
  - {T: 37, E: 40, K: 8, init: {logits: {randint: [-3, 2]}}}
  # exp overflows, unless the maximum is subtracted.
  - {T: 9, E: 128, K: 4, init: {logits: {normal: [100, 2]}}}
  # Neither 0 nor -65504 will do for minus infinity.
  - {T: 5, E: 24, K: 4, init: {logits: {normal: [-1e6, 1e4]}}}
  - {T: 0, E: 16, K: 2}
vary: {T: [1, 100], E: [16, 512, 8]}
