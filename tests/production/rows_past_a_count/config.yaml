description: Doubles the first `count` rows. The others are undefined.
observe: valid_rows
inputs:
  x: {shape: [R, 16]}
  count: {shape: [], dtype: int32, init: {randint: [1, R]}}
outputs:
  y: {shape: [R, 16]}
cases:
  - {R: 9}
