description: The log of the sum of each row's exponentials.
inputs:
  x: {shape: [B, D], init: {normal: [0, 2]}}
outputs:
  out: {shape: [B]}
cases:
  - {B: 1024, D: 4096}
  - {B: 4096, D: 16384}
smoke:
  - {B: 17, D: 300}
  # exp overflows unless the row's maximum is subtracted.
  - {B: 20, D: 65, init: {x: {normal: [0, 60]}}}
vary: {B: [1, 32], D: [1, 2000]}
