description: The promised headers, and the names that kernels commonly take from them.
inputs:
  x: {shape: [N]}
outputs:
  out: {shape: [N]}
cases:
  - {N: 512}
smoke:
  - {N: 67}
