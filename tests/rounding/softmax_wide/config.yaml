description: Softmax and its logarithm, of logits so wide that most results underflow.
inputs:
  x: {shape: [R, C], init: {normal: [0, 30]}}
outputs:
  out: {shape: [R, C]}
  logs: {shape: [R, C]}
cases:
  - {R: 4096, C: 1024}
smoke:
  - {R: 37, C: 131}
