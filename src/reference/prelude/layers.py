"""The layers of torch.nn.functional whose signatures differ from their operators'.

Any other name there, such as conv2d, linear or gelu, is the operator itself.
"""

import torch

aten = torch.ops.aten

CUDNN_ENABLED = True


def relu(input, inplace=False):
    return aten.relu_(input) if inplace else aten.relu(input)


def relu6(input, inplace=False):
    return aten.relu6_(input) if inplace else aten.relu6(input)


def silu(input, inplace=False):
    return aten.silu_(input) if inplace else aten.silu(input)


def mish(input, inplace=False):
    return aten.mish_(input) if inplace else aten.mish(input)


def selu(input, inplace=False):
    return aten.selu_(input) if inplace else aten.selu(input)


def hardswish(input, inplace=False):
    return aten.hardswish_(input) if inplace else aten.hardswish(input)


def hardsigmoid(input, inplace=False):
    return aten.hardsigmoid_(input) if inplace else aten.hardsigmoid(input)


def elu(input, alpha=1.0, inplace=False):
    return aten.elu_(input, alpha) if inplace else aten.elu(input, alpha)


def celu(input, alpha=1.0, inplace=False):
    return aten.celu_(input, alpha) if inplace else aten.celu(input, alpha)


def leaky_relu(input, negative_slope=0.01, inplace=False):
    if inplace:
        return aten.leaky_relu_(input, negative_slope)
    return aten.leaky_relu(input, negative_slope)


def hardtanh(input, min_val=-1.0, max_val=1.0, inplace=False):
    if inplace:
        return aten.hardtanh_(input, min_val, max_val)
    return aten.hardtanh(input, min_val, max_val)


def threshold(input, threshold, value, inplace=False):
    if inplace:
        return aten.threshold_(input, threshold, value)
    return aten.threshold(input, threshold, value)


def rrelu(input, lower=1 / 8, upper=1 / 3, training=False, inplace=False):
    if inplace:
        return aten.rrelu_(input, lower, upper, training)
    return aten.rrelu(input, lower, upper, training)


def logsigmoid(input):
    return aten.log_sigmoid(input)


def softsign(input):
    return input / (1 + aten.abs(input))


def tanhshrink(input):
    return input - aten.tanh(input)


def softmax_axis(input, dim):
    if dim is None:
        return 0 if input.dim() in [0, 1, 3] else 1
    else:
        return dim


def softmax(input, dim=None, _stacklevel=3, dtype=None):
    return aten.softmax(input, softmax_axis(input, dim), dtype)


def log_softmax(input, dim=None, _stacklevel=3, dtype=None):
    return aten.log_softmax(input, softmax_axis(input, dim), dtype)


def softmin(input, dim=None, _stacklevel=3, dtype=None):
    return aten.softmax(-input, softmax_axis(input, dim), dtype)


def dropout(input, p: float = 0.5, training=True, inplace=False):
    return aten.dropout_(input, p, training) if inplace else aten.dropout(input, p, training)


def dropout1d(input, p: float = 0.5, training=True, inplace=False):
    return aten.feature_dropout(input, p, training)


def dropout2d(input, p: float = 0.5, training=True, inplace=False):
    return aten.feature_dropout(input, p, training)


def dropout3d(input, p: float = 0.5, training=True, inplace=False):
    return aten.feature_dropout(input, p, training)


def alpha_dropout(input, p: float = 0.5, training=False, inplace=False):
    return aten.alpha_dropout(input, p, training)


def batch_norm(
    input,
    running_mean,
    running_var,
    weight=None,
    bias=None,
    training=False,
    momentum: float = 0.1,
    eps: float = 1e-5,
):
    return aten.batch_norm(
        input, weight, bias, running_mean, running_var, training, momentum, eps, CUDNN_ENABLED
    )


def instance_norm(
    input,
    running_mean=None,
    running_var=None,
    weight=None,
    bias=None,
    use_input_stats=True,
    momentum: float = 0.1,
    eps: float = 1e-5,
):
    return aten.instance_norm(
        input,
        weight,
        bias,
        running_mean,
        running_var,
        use_input_stats,
        momentum,
        eps,
        CUDNN_ENABLED,
    )


def group_norm(input, num_groups, weight=None, bias=None, eps: float = 1e-5):
    return aten.group_norm(input, num_groups, weight, bias, eps, CUDNN_ENABLED)


def layer_norm(input, normalized_shape, weight=None, bias=None, eps: float = 1e-5):
    return aten.layer_norm(input, normalized_shape, weight, bias, eps, CUDNN_ENABLED)


def normalize(input, p=2.0, dim=1, eps=1e-12):
    return input / aten.linalg_vector_norm(input, p, dim, True).clamp_min(eps)


def max_pool1d(
    input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False, return_indices=False
):
    pool = aten.max_pool1d_with_indices if return_indices else aten.max_pool1d
    step = kernel_size if stride is None else stride
    return pool(input, kernel_size, step, padding, dilation, ceil_mode)


def max_pool2d(
    input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False, return_indices=False
):
    pool = aten.max_pool2d_with_indices if return_indices else aten.max_pool2d
    step = kernel_size if stride is None else stride
    return pool(input, kernel_size, step, padding, dilation, ceil_mode)


def max_pool3d(
    input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False, return_indices=False
):
    pool = aten.max_pool3d_with_indices if return_indices else aten.max_pool3d
    step = kernel_size if stride is None else stride
    return pool(input, kernel_size, step, padding, dilation, ceil_mode)


def avg_pool1d(input, kernel_size, stride=None, padding=0, ceil_mode=False, count_include_pad=True):
    step = kernel_size if stride is None else stride
    return aten.avg_pool1d(input, kernel_size, step, padding, ceil_mode, count_include_pad)


def avg_pool2d(
    input,
    kernel_size,
    stride=None,
    padding=0,
    ceil_mode=False,
    count_include_pad=True,
    divisor_override=None,
):
    step = kernel_size if stride is None else stride
    return aten.avg_pool2d(
        input, kernel_size, step, padding, ceil_mode, count_include_pad, divisor_override
    )


def avg_pool3d(
    input,
    kernel_size,
    stride=None,
    padding=0,
    ceil_mode=False,
    count_include_pad=True,
    divisor_override=None,
):
    step = kernel_size if stride is None else stride
    return aten.avg_pool3d(
        input, kernel_size, step, padding, ceil_mode, count_include_pad, divisor_override
    )


def adaptive_max_pool1d(input, output_size):
    return aten.adaptive_max_pool1d(input, output_size)[0]


def adaptive_max_pool2d(input, output_size):
    return aten.adaptive_max_pool2d(input, output_size)[0]


def adaptive_max_pool3d(input, output_size):
    return aten.adaptive_max_pool3d(input, output_size)[0]


def pad(input, pad, mode="constant", value=None):
    return aten.pad(input, pad, mode, value)


def embedding(input, weight, padding_idx=None):
    # padding_idx affects only gradients.
    return aten.embedding(weight, input)


def unfold(input, kernel_size, dilation=1, padding=0, stride=1):
    return aten.im2col(input, kernel_size, dilation, padding, stride)


def fold(input, output_size, kernel_size, dilation=1, padding=0, stride=1):
    return aten.col2im(input, output_size, kernel_size, dilation, padding, stride)


def scaled_dot_product_attention(
    query,
    key,
    value,
    attn_mask=None,
    dropout_p: float = 0.0,
    is_causal=False,
    scale=None,
    enable_gqa=False,
):
    return aten.scaled_dot_product_attention(
        query, key, value, attn_mask, dropout_p, is_causal, scale=scale, enable_gqa=enable_gqa
    )


def per_axis(value, count):
    return [value] * count if isinstance(value, (int, float)) else value


def interpolate(input, size=None, scale_factor=None, mode="nearest", align_corners=None):
    axes = input.dim() - 2
    sizes = None if size is None else per_axis(size, axes)
    scales = None if scale_factor is None else per_axis(scale_factor, axes)
    aligned = False if align_corners is None else align_corners
    if mode == "nearest":
        if axes == 1:
            return aten.upsample_nearest1d(input, sizes, scales)
        if axes == 2:
            return aten.upsample_nearest2d(input, sizes, scales)
        return aten.upsample_nearest3d(input, sizes, scales)
    if mode == "linear":
        return aten.upsample_linear1d(input, sizes, aligned, scales)
    if mode == "bilinear":
        return aten.upsample_bilinear2d(input, sizes, aligned, scales)
    if mode == "bicubic":
        return aten.upsample_bicubic2d(input, sizes, aligned, scales)
    assert mode == "trilinear", "interpolate does not support the mode " + mode
    return aten.upsample_trilinear3d(input, sizes, aligned, scales)
