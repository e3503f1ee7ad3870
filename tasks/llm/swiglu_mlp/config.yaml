description: A gated MLP in bf16, (swish(x * Wg) times x * Wu, elementwise) * Wd.
dtypes: [bf16]
inputs:
  x: {shape: [1, T, D]}
  # The gate has a deviation of 2 at every D, which spans the bend of swish.
  Wg: {shape: [D, F], init: {normal: [0, 2 / sqrt(D)]}}
  Wu: {shape: [D, F], init: {normal: [0, 2 / sqrt(D)]}}
  Wd: {shape: [F, D], init: {normal: [0, 1 / sqrt(F)]}}
outputs:
  out: {shape: [1, T, D]}
flops: 6 * T * D * F
cases:
  - {T: 128, D: 256, F: 896}
  - {T: 1024, D: 2048, F: 7168}
  - {T: 2048, D: 4096, F: 14336}
  - {T: 512, D: 8192, F: 28672}
  - {T: 2048, D: 8192, F: 28672}
smoke:
  - {T: 1, D: 131, F: 259}
  - {T: 133, D: 40, F: 136}
  - {T: 130, D: 132, F: 44}
  # Overflows fp16, and a swish built on exp(z).
  - {T: 35, D: 19, F: 45, init: {x: {normal: [0, 100]}}}
  # The tokens themselves are beyond the range of fp16.
  - {T: 9, D: 24, F: 40, init: {x: {normal: [0, 100000]}}}
# Over fewer features, rows differ so much in size that one row's rounding exceeds another's values.
vary: {T: [1, 140], D: [16, 100], F: [16, 140]}
