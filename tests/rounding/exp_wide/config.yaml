description: exp of values from -80 to 80.
inputs:
  x: {shape: [N], init: {uniform: [-80, 80]}}
outputs:
  out: {shape: [N]}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
