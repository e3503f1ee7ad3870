"""What a backward task's reference gets, from the first function on, if it has attention."""

from typing import Any

import torch

aten = torch.ops.aten


def can_fuse(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> bool:
    """The fused operators need a GPU, and do not take fp64."""
    is_aligned = q.size(3) % 8 == 0 and v.size(3) % 8 == 0
    return q.is_cuda and is_aligned and aten._fused_sdp_choice(q, k, v) != 0


def attend(q: Any, k: Any, v: Any, causal: bool, scale: float | None) -> Any:
    if can_fuse(q, k, v):
        return aten._scaled_dot_product_efficient_attention(
            q, k, v, None, True, 0.0, causal, scale=scale
        )
    scores = q @ k.mT * (q.size(3) ** -0.5 if scale is None else scale)
    if causal:
        later = torch.ones(scores.shape[2:], dtype=torch.bool).triu(1)
        scores = scores.masked_fill(later, -torch.inf)
    weights = scores.softmax(3)
    return weights @ v, weights, None, None


def attend_backward(
    grad: Any, q: Any, k: Any, v: Any, results: Any, causal: bool, scale: float | None
) -> Any:
    if can_fuse(q, k, v):
        return aten._scaled_dot_product_efficient_attention_backward(
            grad, q, k, v, None, *results, 0.0, [True, True, True, False], causal, scale=scale
        )[:3]
    out, weights = results[:2]
    of_scores = weights * (grad @ v.mT - (grad * out).sum(3, keepdim=True))
    of_scores = of_scores * (q.size(3) ** -0.5 if scale is None else scale)
    return of_scores @ k, of_scores.mT @ q, weights.mT @ grad
