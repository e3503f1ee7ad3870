description: Linear layer in MXFP4, where each 32 values of a row share a power of two.
dtypes: [bf16]
inputs:
  a: {shape: [M, K / 2], dtype: fp4x2, init: {uniform: [-6, 6]}}
  a_scales: {shape: [M, K / 32], dtype: e8m0, init: {uniform: [0.05, 0.5]}}
  b: {shape: [N, K / 2], dtype: fp4x2, init: {uniform: [-6, 6]}}
  b_scales: {shape: [N, K / 32], dtype: e8m0, init: {uniform: [0.1 / sqrt(K), 1 / sqrt(K)]}}
  bias: {shape: [N]}
outputs:
  out: {shape: [M, N]}
flops: 2 * M * K * N
cases:
  - {name: gpt_oss_expert_up_decode, M: 32, K: 2880, N: 5760}
  - {name: gpt_oss_expert_down, M: 1024, K: 2880, N: 2880}
  - {name: deepseek_v3_expert_up, M: 2048, K: 7168, N: 4096}
  - {name: llama3_70b_qkv, M: 4096, K: 8192, N: 10240}
  - {name: llama3_70b_mlp_down, M: 4096, K: 28672, N: 8192}
smoke:
  - {M: 35, K: 544, N: 68}
  - {M: 131, K: 96, N: 260}
  # Scales far beyond the range of fp16, both ways.
  - M: 3
    K: 32
    N: 20
    init: {a_scales: {uniform: [1e11, 1e12]}, b_scales: {uniform: [1e-13, 1e-12]}}
vary: {M: [1, 100], K: [32, 288, 32], N: [8, 160, 4]}
