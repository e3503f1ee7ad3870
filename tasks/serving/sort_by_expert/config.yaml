description: Groups routes by expert, in any order within each, and says where each group starts.
dtypes: [bf16]
prepare: draw_routes
observe: grouping
inputs:
  experts: {shape: [T, K], dtype: int32}
outputs:
  # Route t * K + k is token t's to experts[t, k].
  routes: {shape: [T * K], dtype: int32}
  starts: {shape: [E + 1], dtype: int32}
cases:
  - {name: deepseek_v3_decode, T: 128, E: 256, K: 8}
  - {name: mixtral_8x7b, T: 8192, E: 8, K: 2}
  - {name: gpt_oss_120b, T: 8192, E: 128, K: 4}
  - {name: qwen3_next, T: 8192, E: 512, K: 10}
  - {name: deepseek_v3_prefill, T: 16384, E: 256, K: 8}
smoke:
  - {T: 421, E: 512, K: 10}
  # Every token takes every expert.
  - {T: 901, E: 3, K: 3}
  # Most experts get nothing.
  - {T: 7, E: 131, K: 3}
  - {T: 0, E: 9, K: 2}
vary: {T: [1, 500], E: [10, 512], K: [1, 10]}
