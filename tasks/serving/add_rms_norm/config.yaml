description: Adds x to the residual, and leaves the RMS norm of that sum in x; both in place.
dtypes: [bf16]
dims: {eps: 1e-5}
inputs:
  x: {shape: [T, D]}
  residual: {shape: [T, D], init: {normal: [0.5, 2]}}
  gain: {shape: [D], init: {uniform: [0.5, 1.5]}}
outputs:
  x: {}
  residual: {}
bytes: 2 * (4 * T * D + D)
cases:
  - {name: deepseek_v3_decode, T: 128, D: 7168, eps: 1e-6}
  - {name: gpt_oss, T: 2048, D: 2880}
  - {name: llama3_8b, T: 8192, D: 4096}
  - {name: deepseek_v3_prefill, T: 8192, D: 7168, eps: 1e-6}
  - {name: llama3_70b, T: 16384, D: 8192}
smoke:
  - {T: 9, D: 8}
  - {T: 3, D: 4040}
  # Mean squares near epsilon.
  - {T: 5, D: 72, init: {x: {normal: [0, 0.002]}, residual: {normal: [0, 0.002]}}}
  # Beyond the range of fp16.
  - {T: 2, D: 520, init: {residual: {normal: [0, 100000]}}}
  - {T: 0, D: 64}
vary: {T: [1, 20], D: [8, 5000, 8]}
