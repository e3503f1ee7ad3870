description: Doubles a batch, which may have no tokens.
inputs:
  x: {shape: [T, 8]}
outputs:
  y: {shape: [T, 8]}
cases:
  - {T: 3}
  - {T: 0}
