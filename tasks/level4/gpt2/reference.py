import torch
import torch.nn.functional as F


def causal_attention(qkv: torch.Tensor, heads: int) -> torch.Tensor:
    q, k, v = qkv.unflatten(2, (3, heads, -1)).transpose(1, 3).unbind(2)
    return F.scaled_dot_product_attention(q, k, v, is_causal=True).transpose(1, 2).flatten(2)


def forward(
    ids: torch.Tensor,
    wte: torch.Tensor,
    wpe: torch.Tensor,
    gamma1: torch.Tensor,
    beta1: torch.Tensor,
    Wqkv: torch.Tensor,
    bqkv: torch.Tensor,
    Wo: torch.Tensor,
    bo: torch.Tensor,
    gamma2: torch.Tensor,
    beta2: torch.Tensor,
    W1: torch.Tensor,
    b1: torch.Tensor,
    W2: torch.Tensor,
    b2: torch.Tensor,
    gamma: torch.Tensor,
    beta: torch.Tensor,
    L: int,
    heads: int,
) -> torch.Tensor:
    x = F.embedding(ids, wte) + wpe[: ids.size(1)]
    for i in range(L):
        qkv = F.linear(F.layer_norm(x, gamma.shape, gamma1[i], beta1[i]), Wqkv[i], bqkv[i])
        h = x + F.linear(causal_attention(qkv, heads), Wo[i], bo[i])
        z = F.linear(F.layer_norm(h, gamma.shape, gamma2[i], beta2[i]), W1[i], b1[i])
        x = h + F.linear(F.gelu(z, approximate="tanh"), W2[i], b2[i])
    return F.linear(F.layer_norm(x, gamma.shape, gamma, beta), wte)
