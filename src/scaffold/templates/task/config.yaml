description: Scale each column, then apply ReLU.

# The first is the default, and --dtype picks another. fp16 and bf16 are the other choices.
dtypes: [fp32]

# In the order that forward() takes them, weights included. A shape is a list of expressions.
# Choose inits under which a wrong kernel gives a wrong answer: a scale of 1 would prove nothing.
inputs:
  x: {shape: [B, D], init: {normal: [0, 1]}}
  scale: {shape: [D], init: {uniform: [0.5, 2]}}

# In the order that forward() returns them.
outputs:
  out: {shape: [B, D]}

# The sizes that are timed and scored.
cases:
  - {B: 1024, D: 1024}
  - {B: 4096, D: 4096}

# Tiny, ragged sizes, which also run without a GPU. One may draw its inputs differently.
smoke:
  - {B: 3, D: 257}
  - {B: 5, D: 33, init: {x: {normal: [0, 50]}}}

# Each run draws hidden cases from these ranges, to catch a kernel that fits only the sizes above.
vary: {B: [2, 16], D: [8, 600]}

# The default suits the type. Set your own only for a reason:
# tolerance: {rtol: 1e-3, atol: 1e-4}

# For kernels as production has them:
# - A tensor may have `strides: [3 * D, 1]`, a size of 0, or `dtype: fp8`, `e8m0` or `fp4x2`.
# - An output with an input's name, such as `x: {}`, is updated in place.
# - An output may have `may_be_nan: true`, or `tolerance: {outliers: 0.001}` for a quantiser's steps.
# prepare: make_inputs    # A function of reference.py that turns the drawn inputs into valid ones.
# observe: what_matters   # One that says what to compare, where several answers are right.
