description: Quantises each token to fp8, with the scale that takes its largest value to fp8's.
dtypes: [bf16]
prepare: vary_tokens
observe: both_bounds
inputs:
  x: {shape: [T, D]}
outputs:
  q: {shape: [T, D], dtype: fp8, tolerance: {outliers: 0}}
  scales: {shape: [T, 1], dtype: fp32, tolerance: {rtol: 1e-5, outliers: 0}}
# Quotients of bf16 numbers often lie midway between two steps: up to a sixteenth of a token's.
# Either step will do there. Truncating moves half of all values.
tolerance: {rtol: 0, atol: 0, outliers: 0.125}
cases:
  - {name: deepseek_v3_decode, T: 128, D: 7168}
  - {name: llama3_8b, T: 2048, D: 4096}
  - {name: qwen3_32b, T: 8192, D: 5120}
  - {name: llama3_70b_mlp, T: 4096, D: 28672}
  - {name: deepseek_v3_prefill, T: 32768, D: 7168}
smoke:
  - {T: 5, D: 72}
  - {T: 3, D: 4040}
  # The largest size is that of a negative value, and beyond the range of fp16.
  - {T: 4, D: 520, init: {x: {normal: [-200000, 100000]}}}
  # Padding: a token of zeros takes the least scale.
  - {T: 2, D: 24, init: {x: zeros}}
  - {T: 0, D: 64}
vary: {T: [1, 20], D: [64, 5000, 8]}
