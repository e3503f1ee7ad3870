description: Rounds to multiples of a step. A few inputs lie halfway between two.
prepare: near_ties
dims: {step: 0.3}
tolerance: {rtol: 1e-6, outliers: 0.002}
inputs:
  x: {shape: [N]}
outputs:
  y: {shape: [N]}
cases:
  - {N: 4096}
