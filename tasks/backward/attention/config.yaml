description: The gradients of causal attention's queries, keys and values, from the results that it saved.
dtypes: [bf16]
prepare: save_results
dims: {B: 1, H: 32, D: 128}
flops: 5 * B * H * T * T * D
inputs:
  grad_out: {shape: [B, H, T, D]}
  # Scores have a deviation of 2, so a few dozen keys carry a row however long it is.
  q: {shape: [B, H, T, D], init: {normal: [0, 2]}}
  k: {shape: [B, H, T, D]}
  v: {shape: [B, H, T, D]}
  out: {shape: [B, H, T, D], no_effect: true}
  lse: {shape: [B, H, T], dtype: fp32, no_effect: true}
outputs:
  grad_q: {shape: [B, H, T, D]}
  grad_k: {shape: [B, H, T, D]}
  grad_v: {shape: [B, H, T, D]}
cases:
  - {T: 256}
  - {T: 512}
  - {T: 1024}
  - {T: 2048}
  - {T: 4096}
smoke:
  - {B: 2, H: 3, T: 5, D: 24}
  - {H: 1, T: 131, D: 128}
  # The means put all scores near -150, where exp needs lse to be subtracted first.
  - {H: 2, T: 35, D: 88, init: {q: {normal: [4, 1]}, k: {normal: [-4, 0.5]}}}
  # Values beyond the range of fp16.
  - {H: 1, T: 70, D: 40, init: {v: {normal: [0, 100000]}}}
vary: {B: [1, 2], H: [1, 2], T: [4, 80], D: [8, 128, 8]}
