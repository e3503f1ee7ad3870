description: ReLU of inputs of which some are NaN.
prepare: with_nans
inputs:
  x: {shape: [N]}
outputs:
  y: {shape: [N], may_be_nan: true}
cases:
  - {N: 200}
