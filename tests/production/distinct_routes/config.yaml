description: Spreads each token's weights over its experts, which are distinct.
prepare: route
inputs:
  experts: {shape: [T, K], dtype: int32}
  weights: {shape: [T, K]}
outputs:
  dense: {shape: [T, E]}
cases:
  - {T: 30, K: 4, E: 6}
