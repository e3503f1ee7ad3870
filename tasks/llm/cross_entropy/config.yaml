description: Mean over rows of logsumexp(z) - z[label], where z = x * w, in bf16.
dtypes: [bf16]
inputs:
  # With a mean of 0, the rows' losses would be independent and their mean nearly constant. With a
  # mean of 1, all rows favour the same few classes, so the loss moves with each draw of w.
  x: {shape: [B, K], init: {normal: [1, 0.3]}}
  label: {shape: [B], dtype: int32, init: {randint: [0, V]}}
  w: {shape: [K, V], init: {normal: [0, 8 / sqrt(K)]}}
outputs:
  out: {shape: [], dtype: fp32}
flops: 2 * B * K * V
cases:
  - {B: 256, K: 256, V: 2048}
  - {B: 1024, K: 2048, V: 32000}
  - {B: 2048, K: 4096, V: 32000}
  - {B: 1024, K: 4096, V: 128256}
  - {B: 4096, K: 4096, V: 128256}
smoke:
  - {B: 161, K: 8, V: 2104}
  # Logits near 0, so that every class counts, and so would padding.
  - {B: 259, K: 45, V: 35, init: {x: {normal: [0, 0.15]}}}
  - {B: 190, K: 52, V: 100}
  # exp overflows unless the row's maximum is subtracted.
  - {B: 167, K: 19, V: 131, init: {x: {normal: [0, 5]}}}
  # Logits far below 0, beyond the range of fp16. The wide spread keeps the loss near their size.
  - {B: 163, K: 16, V: 72, init: {w: {normal: [-5e7 / K, 1e7 / sqrt(K)]}}}
# Rounding z and the log-softmax to bf16 moves one row's loss by about 0.3%. It takes 160 rows to
# average that to an eighth of the tolerance, and 64 classes to keep the loss near the logits.
vary: {B: [160, 270], K: [8, 64], V: [64, 280]}
# atol follows the size of the loss, so the bound is 0.2% in all.
tolerance: {rtol: 1.0e-3}
