description: Sum over axis 1, which is kept with length 1.
inputs:
  x: {shape: [B, R, C]}
outputs:
  out: {shape: [B, 1, C]}
cases:
  - {B: 32, R: 2048, C: 2047}
  - {B: 64, R: 2048, C: 2047}
  - {B: 128, R: 2048, C: 2047}
  - {B: 64, R: 4096, C: 4095}
  - {B: 128, R: 1024, C: 1023}
smoke:
  - {B: 2, R: 1100, C: 35}
  - {B: 3, R: 44, C: 519}
  - {B: 2, R: 261, C: 6}
  - {B: 1, R: 1, C: 67}
  # Beyond the range of fp16.
  - {B: 2, R: 19, C: 36, init: {x: {normal: [0, 100000]}}}
vary: {B: [1, 4], R: [1, 300], C: [2, 300]}
