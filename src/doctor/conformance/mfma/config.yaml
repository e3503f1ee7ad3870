description: The lane layouts of the MFMA builtins, on a device that has them.
inputs:
  h: {shape: [2, 32, K], dtype: fp16}
  b: {shape: [2, 32, K], dtype: bf16}
  f: {shape: [2, 32, K]}
  start: {shape: [32, 32]}
outputs:
  from_h: {shape: [2, 32, 32]}
  from_b: {shape: [2, 32, 32]}
  from_f: {shape: [2, 32, 32]}
cases:
  - {K: 16}
smoke:
  - {K: 48}
