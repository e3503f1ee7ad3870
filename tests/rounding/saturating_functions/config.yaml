description: Activations of wide inputs, whose tails are tiny.
inputs:
  x: {shape: [N], init: {normal: [0, 8]}}
outputs:
  sigmoid: {shape: [N]}
  softplus: {shape: [N]}
  mish: {shape: [N]}
  gelu: {shape: [N]}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
