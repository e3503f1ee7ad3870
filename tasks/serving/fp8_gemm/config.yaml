description: Linear layer in fp8, with a scale for each 1 x 128 block of a and 128 x 128 block of b.
dtypes: [bf16]
dims: {Kb: "cdiv(K, 128)"}
inputs:
  a: {shape: [M, K], dtype: fp8, init: {normal: [0, 32]}}
  a_scales: {shape: [M, Kb], dtype: fp32, init: {uniform: [0.005, 0.05]}}
  b: {shape: [N, K], dtype: fp8, init: {normal: [0, 32]}}
  b_scales:
    shape: ["cdiv(N, 128)", Kb]
    dtype: fp32
    init: {uniform: [0.01 / sqrt(K), 0.1 / sqrt(K)]}
  bias: {shape: [N]}
outputs:
  out: {shape: [M, N]}
flops: 2 * M * K * N
cases:
  - {name: deepseek_v3_q_up_decode, M: 64, K: 1536, N: 24576}
  - {name: deepseek_v3_expert_down, M: 512, K: 2048, N: 7168}
  - {name: qwen3_235b_qkv, M: 2048, K: 4096, N: 9216}
  - {name: deepseek_v3_qkv_down, M: 4096, K: 7168, N: 2112}
  - {name: deepseek_v3_attention_out, M: 4096, K: 16384, N: 7168}
smoke:
  - {M: 35, K: 272, N: 132}
  - {M: 131, K: 144, N: 260}
  # Subnormal numbers, whose scales take them beyond the range of fp16.
  - {M: 3, K: 48, N: 20, init: {a: {normal: [0, 0.008]}, a_scales: {uniform: [1e7, 1e8]}}}
  # A block of zeros has a scale of 0, which nothing may be divided by.
  - {M: 9, K: 400, N: 12, init: {a_scales: {either: [0, 0.03]}}}
vary: {M: [1, 100], K: [16, 288, 16], N: [8, 160, 4]}
