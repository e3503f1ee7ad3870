description: One number, the mean of values whose mean is nearly zero.
inputs:
  x: {shape: [N]}
outputs:
  out: {shape: []}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
  - {N: 67}
