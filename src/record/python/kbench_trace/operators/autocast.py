"""torch.autocast for CUDA, which does nothing by itself for tensors on the meta device."""

from collections.abc import Callable
from typing import Any

import torch

from ..memory import is_on_device, replaced, tensors_in

NARROWED = set(
    """addbmm addmm addmv addr baddbmm bmm conv1d conv2d conv3d conv_transpose1d conv_transpose2d
    conv_transpose3d convolution einsum gru gru_cell linalg_multi_dot linear lstm lstm_cell matmul
    mm mv prelu rnn_relu_cell rnn_tanh_cell scaled_dot_product_attention""".split()
)
WIDENED = set(
    """acos asin binary_cross_entropy_with_logits cdist cosh cosine_similarity cross_entropy_loss
    cumprod cumsum dist erfinv exp expm1 group_norm huber_loss kl_div l1_loss layer_norm
    linalg_vector_norm log log10 log1p log2 log_softmax logsumexp mse_loss nll_loss norm pdist pow
    prod reciprocal renorm rsqrt sinh smooth_l1_loss softmax softplus sum tan
    triplet_margin_loss""".split()
)
PROMOTED = set("addcdiv addcmul atan2 bilinear cross dot index_put scatter_add tensordot".split())
CASTABLE = (torch.float16, torch.bfloat16, torch.float32)


def cast_arguments(
    name: str, arguments: Any, narrow: torch.dtype, cast: Callable[[torch.Tensor, torch.dtype], Any]
) -> Any:
    if name in NARROWED:
        dtype = narrow
    elif name in WIDENED or (
        name in PROMOTED and any(one.dtype == torch.float32 for one in tensors_in(arguments))
    ):
        dtype = torch.float32
    else:
        return arguments
    return replaced(
        arguments,
        torch.Tensor,
        lambda one: cast(one, dtype) if one.dtype in CASTABLE and is_on_device(one) else one,
    )
