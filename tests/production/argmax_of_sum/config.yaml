description: The group with the largest bf16 sum in each row.
dtypes: [bf16]
observe: chosen_sum
inputs:
  x: {shape: [R, G, 8], init: {uniform: [1, 2]}}
outputs:
  group: {shape: [R], dtype: int64}
cases:
  - {R: 256, G: 16}
