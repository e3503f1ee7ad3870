description: GELU of wide inputs, and of inputs that are mostly in its tail.
inputs:
  x: {shape: [N], init: {normal: [0, 4]}}
outputs:
  out: {shape: [N]}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
  - {N: 4099, init: {x: {normal: [-3, 1]}}}
