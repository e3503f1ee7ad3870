description: Softmax along each row.
inputs:
  x: {shape: [B, D], init: {normal: [0, 2]}}
outputs:
  out: {shape: [B, D]}
cases:
  - {B: 512, D: 16384}
  - {B: 1024, D: 16384}
  - {B: 2048, D: 32768}
  - {B: 4096, D: 32768}
  - {B: 512, D: 131072}
smoke:
  - {B: 1, D: 8451}
  - {B: 2, D: 37892}
  # exp overflows unless the row's maximum is subtracted.
  - {B: 5, D: 260, init: {x: {normal: [0, 60]}}}
  # exp underflows if the maximum starts from 0.
  - {B: 7, D: 3, init: {x: {normal: [-200, 2]}}}
  # Nor can it start from -1e4 or -1e9. Only in a row of one value is every honest formula exact.
  - {B: 9, D: 1, init: {x: {normal: ["D == 1 ? -pow(2, 40) : 0", 2]}}}
vary: {B: [1, 32], D: [1, 5000]}
