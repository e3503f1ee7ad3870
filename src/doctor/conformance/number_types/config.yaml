description: Vector types, half and bfloat16, templates on a tensor's type, and a copied input.
inputs:
  x: {shape: [N, 4]}
  h: {shape: [N, 4], dtype: fp16}
  b: {shape: [N, 4], dtype: bf16}
outputs:
  total: {shape: [N, 4]}
  minus_h: {shape: [N, 4], dtype: fp16}
  minus_b: {shape: [N, 4], dtype: bf16}
cases:
  - {N: 128}
smoke:
  - {N: 37}
