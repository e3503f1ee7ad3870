description: Static and dynamic shared memory, barriers, a 3-D grid and a scratch buffer.
inputs:
  x: {shape: [B, R, C]}
outputs:
  out: {shape: [B, C, R]}
cases:
  - {B: 2, R: 32, C: 16}
smoke:
  - {B: 3, R: 131, C: 19}
