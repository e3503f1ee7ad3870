description: Scaled scores under -inf, the lowest float in 90% of places, one sentinel, and an added mask.
inputs:
  x: {shape: [T, T]}
  draw: {shape: [T, T], init: {uniform: [0, 1]}}
  mask: {shape: [T, T], init: {causal: [0, -1e9]}}
outputs:
  infinite: {shape: [T, T], may_be_infinite: true}
  lowest: {shape: [T, T]}
  sentinel: {shape: [T, T]}
  added: {shape: [T, T]}
cases:
  - {T: 2048}
smoke:
  - {T: 53}
