import math

import torch

aten = torch.ops.aten

# What aten._fused_sdp_choice gives where FlashAttention takes the tensors: itself, or cuDNN.
FLASH_BACKENDS = (1, 3)


def scores_of(q: torch.Tensor, k: torch.Tensor) -> torch.Tensor:
    scores = q.float() @ k.float().mT / math.sqrt(q.size(3))
    later = torch.ones(scores.shape[2:], dtype=torch.bool).triu(1)
    return scores.masked_fill_(later, -math.inf)


def save_results(
    grad_out: torch.Tensor,
    q: torch.Tensor,
    k: torch.Tensor,
    v: torch.Tensor,
    out: torch.Tensor,
    lse: torch.Tensor,
) -> tuple[torch.Tensor, ...]:
    scores = scores_of(q, k)
    return grad_out, q, k, v, (scores.softmax(3) @ v.float()).to(v.dtype), scores.logsumexp(3)


def forward(
    grad_out: torch.Tensor,
    q: torch.Tensor,
    k: torch.Tensor,
    v: torch.Tensor,
    out: torch.Tensor,
    lse: torch.Tensor,
    T: int,
) -> tuple[torch.Tensor, ...]:
    if q.is_cuda and aten._fused_sdp_choice(q, k, v, None, 0.0, True) in FLASH_BACKENDS:
        seed = torch.empty(2, dtype=torch.int64)  # Only dropout reads it.
        return aten._scaled_dot_product_flash_attention_backward(
            grad_out, q, k, v, out, lse, None, None, T, T, 0.0, True, seed, seed[1]
        )
    # On the CPU, and in fp32 for the answer.
    weights = (scores_of(q, k) - lse[..., None]).exp()
    grad = grad_out.float()
    of_scores = weights * (grad @ v.float().mT - (grad * out).sum(3, keepdim=True))
    of_scores = (of_scores / math.sqrt(q.size(3))).to(q.dtype)
    return of_scores @ k, of_scores.mT @ q, weights.to(q.dtype).mT @ grad_out
