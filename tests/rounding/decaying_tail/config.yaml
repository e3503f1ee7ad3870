description: Values under an envelope that falls from 1 to 1e-22.
inputs:
  x: {shape: [R, C]}
outputs:
  out: {shape: [R, C]}
cases:
  - {R: 8192, C: 200}
smoke:
  - {R: 19, C: 199}
