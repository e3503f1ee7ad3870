description: Shuffles and ballots at any wave size, atomics, and buffers that are cleared first.
inputs:
  x: {shape: [R, C]}
outputs:
  total: {shape: [R]}
  peak: {shape: [R]}
  positives: {shape: [R], dtype: int64}
cases:
  - {R: 4, C: 256}
smoke:
  - {R: 3, C: 301}
