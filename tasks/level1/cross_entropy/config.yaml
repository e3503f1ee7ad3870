description: Mean over rows of logsumexp(x) - x[label].
inputs:
  x: {shape: [B, C], init: {normal: [0, 4]}}
  label: {shape: [B], dtype: int64, init: {randint: [0, C]}}
outputs:
  out: {shape: []}
cases:
  - {B: 8192, C: 1024}
  - {B: 16384, C: 2048}
  - {B: 32768, C: 4096}
  - {B: 16384, C: 8192}
  - {B: 8192, C: 16384}
smoke:
  - {B: 1, C: 4099}
  - {B: 24, C: 1284}
  # exp overflows unless the row's maximum is subtracted.
  - {B: 37, C: 131, init: {x: {normal: [0, 60]}}}
  # exp underflows if the maximum starts from 0.
  - {B: 67, C: 3, init: {x: {normal: [-120, 4]}}}
  # The maximum cannot start from -1e9 either. The wide spread keeps the loss near the logits' size.
  - {B: 19, C: 36, init: {x: {uniform: [-1.4e9, -1.1e9]}}}
# With fewer rows and classes, the loss can be too near 0 for a relative tolerance.
vary: {B: [8, 200], C: [2, 3000]}
# A mean over 32768 rows moves by only about 0.15% between draws, so the default is too wide.
tolerance: {rtol: 1.0e-5}
