description: Brightens pixels. A result may be one step off.
inputs:
  x: {shape: [N], init: {uniform: [0, 1]}}
outputs:
  out: {shape: [N], dtype: uint8, tolerance: {atol: 1, rtol: 0}}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
