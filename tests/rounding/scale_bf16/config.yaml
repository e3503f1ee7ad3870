description: A seventh of each bf16 value.
dtypes: [bf16]
inputs:
  x: {shape: [N]}
outputs:
  out: {shape: [N]}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
