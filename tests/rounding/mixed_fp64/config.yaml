description: fp64 results that the reference takes partly in fp32, by an input's type and by a cast.
inputs:
  x: {shape: [N], dtype: fp64}
  w: {shape: [N]}
outputs:
  scaled: {shape: [N], dtype: fp64}
  gated: {shape: [N], dtype: fp64}
cases:
  - {N: 1048576}
smoke:
  - {N: 1027}
