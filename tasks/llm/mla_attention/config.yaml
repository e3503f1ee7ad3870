description: Multi-head latent attention with rotary positions, from its projections to its output.
dtypes: [bf16]
# C is the model's width; Lq and Lkv are those of the latents. A head's queries and keys have Dp plain
# and Dr rotary features, and its values have Dv.
dims: {B: 1, C: 7168, Lq: 1536, Lkv: 512, H: 128, Dp: 128, Dr: 64, Dv: 128, Dqk: Dp + Dr}
flops: >-
  2 * B * T * (C * (Lq + Lkv + Dr) + H * (Lq * Dqk + Lkv * (Dp + Dv) + Dv * C))
  + B * H * T * T * (Dqk + Dv)
inputs:
  x: {shape: [B, T, C]}
  Wqd: {shape: [C, Lq], init: {normal: [0, 1 / sqrt(C)]}}
  # Scores have a deviation of 1.5. Larger ones would magnify the rounding of queries and keys.
  Wqu: {shape: [H * Dqk, Lq], init: {normal: [0, 1.5 / sqrt(Lq)]}}
  Wkvd: {shape: [C, Lkv + Dr], init: {normal: [0, 1 / sqrt(C)]}}
  Wku: {shape: [H * Dp, Lkv], init: {normal: [0, 1 / sqrt(Lkv)]}}
  Wvu: {shape: [H * Dv, Lkv], init: {normal: [0, 1 / sqrt(Lkv)]}}
  Wo: {shape: [H * Dv, C], init: {normal: [0, 1 / sqrt(H * Dv)]}}
outputs:
  out: {shape: [B, T, C]}
cases:
  - {T: 128}
  - {T: 256}
  - {T: 512}
  - {T: 1024}
  - {T: 2048}
smoke:
  - {B: 2, T: 5, C: 132, Lq: 12, Lkv: 20, H: 3, Dp: 20, Dr: 24, Dv: 12}
  - {B: 1, T: 131, C: 28, Lq: 20, Lkv: 12, H: 1, Dp: 44, Dr: 24, Dv: 20}
  - {B: 1, T: 19, C: 24, Lq: 8, Lkv: 16, H: 2, Dp: 128, Dr: 64, Dv: 128}
  # Scores in the millions, of both signs: exp needs the maximum, which cannot start from -1e4.
  # Only with one position: among more, the rounding of queries and keys would choose the winner.
  - B: 5
    T: 1
    C: 24
    Lq: 8
    Lkv: 16
    H: 3
    Dp: 8
    Dr: 8
    Dv: 12
    init: {x: {normal: [0, "T == 1 ? 2000 : 1"]}}
  # Keys and values beyond the range of fp16, and queries below it.
  - T: 9
    C: 24
    Lq: 8
    Lkv: 16
    H: 3
    Dp: 8
    Dr: 8
    Dv: 12
    init: {x: {normal: [0, 1e6]}, Wqd: {normal: [0, 1e-12 / sqrt(C)]}}
  # Aligned, and with enough tiles to fill a device of one compute unit.
  - {B: 1, T: 67, C: 24, Lq: 8, Lkv: 16, H: 3, Dp: 8, Dr: 8, Dv: 8}
vary:
  T: [2, 80]
  C: [16, 48, 4]
  Lq: [8, 32, 4]
  Lkv: [8, 32, 4]
  H: [1, 3]
  Dp: [8, 32, 4]
  Dr: [4, 24, 4]
  Dv: [8, 32, 4]
