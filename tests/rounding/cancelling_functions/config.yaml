description: Functions whose usual formulas cancel near zero.
inputs:
  x: {shape: [N]}
outputs:
  versine: {shape: [N]}
  rest: {shape: [N]}
  logarithm: {shape: [N]}
  tangent: {shape: [N]}
  elu: {shape: [N]}
cases:
  - {N: 1048576}
smoke:
  - {N: 4099}
  - {N: 4099, init: {x: {normal: [0, 0.25]}}}
