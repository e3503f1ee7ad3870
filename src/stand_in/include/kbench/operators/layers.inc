// Products of matrices, and the layers of a network. table.h explains the rows.
UNARY(relu)
BOTH(Tensor, matmul, "", TENSOR)
OUT(matmul, "out", TENSOR, TENSOR)
BOTH(Tensor, mm, "", TENSOR)
OUT(mm, "out", TENSOR, TENSOR)
BOTH(Tensor, bmm, "", TENSOR)
OUT(bmm, "out", TENSOR, TENSOR)
BOTH(Tensor, mv, "", TENSOR)
OUT(mv, "out", TENSOR, TENSOR)
BOTH(Tensor, dot, "", TENSOR)
BOTH(Tensor, outer, "", TENSOR)
OUT(addmm, "out", TENSOR, TENSOR, TENSOR, SCALAR OR(1), SCALAR OR(1))
BOTH(Tensor, addmm, "", TENSOR, TENSOR, SCALAR OR(1), SCALAR OR(1))
METHOD(Tensor&, addmm_, "", TENSOR, TENSOR, SCALAR OR(1), SCALAR OR(1))
BOTH(Tensor, addmv, "", TENSOR, TENSOR, SCALAR OR(1), SCALAR OR(1))
FUNCTION(Tensor&, addmv_, "", Tensor&, TENSOR, TENSOR, SCALAR OR(1), SCALAR OR(1))
METHOD(Tensor&, addmv_, "", TENSOR, TENSOR, SCALAR OR(1), SCALAR OR(1))
BOTH(Tensor, baddbmm, "", TENSOR, TENSOR, SCALAR OR(1), SCALAR OR(1))
METHOD(Tensor&, baddbmm_, "", TENSOR, TENSOR, SCALAR OR(1), SCALAR OR(1))
OUT(baddbmm, "out", TENSOR, TENSOR, TENSOR, SCALAR OR(1), SCALAR OR(1))
FUNCTION(Tensor, einsum, "", TEXT, TensorList, MAYBE_INTS NONE)
FUNCTION(Tensor, tensordot, "", TENSOR, TENSOR, INTS, INTS)
FUNCTION(Tensor, linear, "", TENSOR, TENSOR, MAYBE_TENSOR OR({}))
OUT(linear, "out", TENSOR, TENSOR, MAYBE_TENSOR OR({}))
FUNCTION(Tensor, bilinear, "", TENSOR, TENSOR, TENSOR, MAYBE_TENSOR OR({}))
FUNCTION(Tensor, conv1d, "", TENSOR, TENSOR, MAYBE_TENSOR OR({}), INTS OR(1), INTS OR(0),
         INTS OR(1), int64_t OR(1))
FUNCTION(Tensor, conv1d, "padding", TENSOR, TENSOR, MAYBE_TENSOR, INTS, TEXT, INTS OR(1),
         int64_t OR(1))
FUNCTION(Tensor, conv2d, "", TENSOR, TENSOR, MAYBE_TENSOR OR({}), INTS OR(1), INTS OR(0),
         INTS OR(1), int64_t OR(1))
FUNCTION(Tensor, conv2d, "padding", TENSOR, TENSOR, MAYBE_TENSOR, INTS, TEXT, INTS OR(1),
         int64_t OR(1))
FUNCTION(Tensor, conv3d, "", TENSOR, TENSOR, MAYBE_TENSOR OR({}), INTS OR(1), INTS OR(0),
         INTS OR(1), int64_t OR(1))
FUNCTION(Tensor, conv3d, "padding", TENSOR, TENSOR, MAYBE_TENSOR, INTS, TEXT, INTS OR(1),
         int64_t OR(1))
FUNCTION(Tensor, conv_transpose1d, "", TENSOR, TENSOR, MAYBE_TENSOR OR({}), INTS OR(1), INTS OR(0),
         INTS OR(0), int64_t OR(1), INTS OR(1))
FUNCTION(Tensor, conv_transpose2d, "input", TENSOR, TENSOR, MAYBE_TENSOR OR({}), INTS OR(1),
         INTS OR(0), INTS OR(0), int64_t OR(1), INTS OR(1))
FUNCTION(Tensor, conv_transpose3d, "input", TENSOR, TENSOR, MAYBE_TENSOR OR({}), INTS OR(1),
         INTS OR(0), INTS OR(0), int64_t OR(1), INTS OR(1))
FUNCTION(Tensor, convolution, "", TENSOR, TENSOR, MAYBE_TENSOR, INTS, INTS, INTS, bool, INTS,
         int64_t)
FUNCTION(Tensor, relu6, "", TENSOR)
FUNCTION(Tensor&, relu6_, "", Tensor&)
FUNCTION(Tensor, leaky_relu, "", TENSOR, SCALAR OR(0.01))
FUNCTION(Tensor&, leaky_relu_, "", Tensor&, SCALAR OR(0.01))
BOTH(Tensor, prelu, "", TENSOR)
FUNCTION(Tensor, elu, "", TENSOR, SCALAR OR(1), SCALAR OR(1), SCALAR OR(1))
FUNCTION(Tensor&, elu_, "", Tensor&, SCALAR OR(1), SCALAR OR(1), SCALAR OR(1))
FUNCTION(Tensor, selu, "", TENSOR)
FUNCTION(Tensor&, selu_, "", Tensor&)
FUNCTION(Tensor, celu, "", TENSOR, SCALAR OR(1.0))
FUNCTION(Tensor&, celu_, "", Tensor&, SCALAR OR(1.0))
FUNCTION(Tensor&, gelu_, "", Tensor&, TEXT OR("none"))
FUNCTION(Tensor, gelu, "", TENSOR, TEXT OR("none"))
FUNCTION(Tensor, silu, "", TENSOR)
FUNCTION(Tensor&, silu_, "", Tensor&)
FUNCTION(Tensor, mish, "", TENSOR)
FUNCTION(Tensor&, mish_, "", Tensor&)
FUNCTION(Tensor, glu, "", TENSOR, int64_t OR(-1))
FUNCTION(Tensor, softplus, "", TENSOR, SCALAR OR(1), SCALAR OR(20))
FUNCTION(Tensor, softshrink, "", TENSOR, SCALAR OR(0.5))
BOTH(Tensor, hardshrink, "", SCALAR OR(0.5))
FUNCTION(Tensor, hardtanh, "", TENSOR, SCALAR OR(-1), SCALAR OR(1))
FUNCTION(Tensor&, hardtanh_, "", Tensor&, SCALAR OR(-1), SCALAR OR(1))
FUNCTION(Tensor, hardsigmoid, "", TENSOR)
FUNCTION(Tensor&, hardsigmoid_, "", Tensor&)
FUNCTION(Tensor, hardswish, "", TENSOR)
FUNCTION(Tensor&, hardswish_, "", Tensor&)
FUNCTION(Tensor, log_sigmoid, "", TENSOR)
FUNCTION(Tensor, threshold, "", TENSOR, SCALAR, SCALAR)
FUNCTION(Tensor&, threshold_, "", Tensor&, SCALAR, SCALAR)
BOTH(Tensor, softmax, "int", int64_t, MAYBE(ScalarType) NONE)
BOTH(Tensor, log_softmax, "int", int64_t, MAYBE(ScalarType) NONE)
FUNCTION(Tensor, batch_norm, "", TENSOR, MAYBE_TENSOR, MAYBE_TENSOR, MAYBE_TENSOR, MAYBE_TENSOR,
         bool, double, double, bool)
FUNCTION(Tensor, instance_norm, "", TENSOR, MAYBE_TENSOR, MAYBE_TENSOR, MAYBE_TENSOR, MAYBE_TENSOR,
         bool, double, double, bool)
FUNCTION(Tensor, group_norm, "", TENSOR, int64_t, MAYBE_TENSOR OR({}), MAYBE_TENSOR OR({}),
         double OR(1e-05), bool OR(true))
FUNCTION(Tensor, layer_norm, "", TENSOR, INTS, MAYBE_TENSOR OR({}), MAYBE_TENSOR OR({}),
         double OR(1e-05), bool OR(true))
FUNCTION(TRIPLE, native_layer_norm, "", TENSOR, INTS, MAYBE_TENSOR, MAYBE_TENSOR, double)
FUNCTION(Tensor, rms_norm, "", TENSOR, INTS, MAYBE_TENSOR OR({}), MAYBE(double) NONE)
FUNCTION(Tensor, dropout, "", TENSOR, double, bool)
FUNCTION(Tensor&, dropout_, "", Tensor&, double, bool)
FUNCTION(Tensor, embedding, "", TENSOR, TENSOR, int64_t OR(-1), bool OR(false), bool OR(false))
FUNCTION(Tensor, one_hot, "", TENSOR, int64_t OR(-1))
FUNCTION(Tensor, scaled_dot_product_attention, "", TENSOR, TENSOR, TENSOR, MAYBE_TENSOR OR({}),
         double OR(0.0), bool OR(false), MAYBE(double) NONE, bool OR(false))
FUNCTION(Tensor, max_pool1d, "", TENSOR, INTS, INTS OR({}), INTS OR(0), INTS OR(1), bool OR(false))
FUNCTION(Tensor, max_pool2d, "", TENSOR, INTS, INTS OR({}), INTS OR(0), INTS OR(1), bool OR(false))
FUNCTION(Tensor, max_pool3d, "", TENSOR, INTS, INTS OR({}), INTS OR(0), INTS OR(1), bool OR(false))
FUNCTION(PAIR, max_pool2d_with_indices, "", TENSOR, INTS, INTS OR({}), INTS OR(0), INTS OR(1),
         bool OR(false))
FUNCTION(Tensor, avg_pool1d, "", TENSOR, INTS, INTS OR({}), INTS OR(0), bool OR(false),
         bool OR(true))
FUNCTION(Tensor, avg_pool2d, "", TENSOR, INTS, INTS OR({}), INTS OR(0), bool OR(false),
         bool OR(true), MAYBE(int64_t) NONE)
FUNCTION(Tensor, avg_pool3d, "", TENSOR, INTS, INTS OR({}), INTS OR(0), bool OR(false),
         bool OR(true), MAYBE(int64_t) NONE)
FUNCTION(Tensor, adaptive_avg_pool1d, "", TENSOR, INTS)
FUNCTION(Tensor, adaptive_avg_pool2d, "", TENSOR, INTS)
FUNCTION(Tensor, adaptive_avg_pool3d, "", TENSOR, INTS)
FUNCTION(PAIR, adaptive_max_pool1d, "", TENSOR, INTS)
FUNCTION(PAIR, adaptive_max_pool2d, "", TENSOR, INTS)
FUNCTION(PAIR, adaptive_max_pool3d, "", TENSOR, INTS)
FUNCTION(Tensor, upsample_nearest2d, "", TENSOR, INTS, MAYBE(double) NONE, MAYBE(double) NONE)
FUNCTION(Tensor, upsample_bilinear2d, "", TENSOR, INTS, bool, MAYBE(double) NONE,
         MAYBE(double) NONE)
FUNCTION(TRIPLE, lstm, "input", TENSOR, TensorList, TensorList, bool, int64_t, double, bool, bool,
         bool)
FUNCTION(TRIPLE, lstm, "data", TENSOR, TENSOR, TensorList, TensorList, bool, int64_t, double, bool,
         bool)
FUNCTION(PAIR, gru, "input", TENSOR, TENSOR, TensorList, bool, int64_t, double, bool, bool, bool)
FUNCTION(PAIR, gru, "data", TENSOR, TENSOR, TENSOR, TensorList, bool, int64_t, double, bool, bool)
FUNCTION(PAIR, lstm_cell, "", TENSOR, TensorList, TENSOR, TENSOR, MAYBE_TENSOR OR({}),
         MAYBE_TENSOR OR({}))
FUNCTION(Tensor, gru_cell, "", TENSOR, TENSOR, TENSOR, TENSOR, MAYBE_TENSOR OR({}),
         MAYBE_TENSOR OR({}))
FUNCTION(Tensor, mse_loss, "", TENSOR, TENSOR, int64_t OR(Reduction::Mean))
FUNCTION(Tensor, l1_loss, "", TENSOR, TENSOR, int64_t OR(Reduction::Mean))
FUNCTION(Tensor, smooth_l1_loss, "", TENSOR, TENSOR, int64_t OR(Reduction::Mean), double OR(1.0))
FUNCTION(Tensor, huber_loss, "", TENSOR, TENSOR, int64_t OR(Reduction::Mean), double OR(1.0))
FUNCTION(Tensor, kl_div, "", TENSOR, TENSOR, int64_t OR(Reduction::Mean), bool OR(false))
FUNCTION(Tensor, nll_loss, "", TENSOR, TENSOR, MAYBE_TENSOR OR({}), int64_t OR(Reduction::Mean),
         int64_t OR(-100))
FUNCTION(Tensor, cross_entropy_loss, "", TENSOR, TENSOR, MAYBE_TENSOR OR({}),
         int64_t OR(Reduction::Mean), int64_t OR(-100), double OR(0.0))
FUNCTION(Tensor, binary_cross_entropy, "", TENSOR, TENSOR, MAYBE_TENSOR OR({}),
         int64_t OR(Reduction::Mean))
FUNCTION(Tensor, binary_cross_entropy_with_logits, "", TENSOR, TENSOR, MAYBE_TENSOR OR({}),
         MAYBE_TENSOR OR({}), int64_t OR(Reduction::Mean))
FUNCTION(Tensor, triplet_margin_loss, "", TENSOR, TENSOR, TENSOR, double OR(1.0), double OR(2),
         double OR(1e-06), bool OR(false), int64_t OR(Reduction::Mean))
FUNCTION(Tensor, cosine_similarity, "", TENSOR, TENSOR, int64_t OR(1), double OR(1e-08))
FUNCTION(Tensor, pairwise_distance, "", TENSOR, TENSOR, double OR(2), double OR(1e-06),
         bool OR(false))
FUNCTION(Tensor, cdist, "", TENSOR, TENSOR, double OR(2), MAYBE(int64_t) NONE)
