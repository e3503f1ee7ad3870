"""The llm tasks as plain formulas, with no rounding between the steps."""

import math

import torch


def gemm(a, b):
    return a @ b


def ragged_dot(x, w):
    return torch.stack([rows @ weights for rows, weights in zip(x, w, strict=True)])


def cross_entropy(x, label, w):
    return torch.stack([z.logsumexp(0) - z[i] for z, i in zip(x @ w, label, strict=True)]).mean()


def flash_attention(q, k, v):
    scores = q @ k.mT / math.sqrt(q.shape[-1])
    later = torch.ones(scores.shape[-2:], dtype=torch.bool).triu(1)
    return scores.masked_fill(later, -math.inf).softmax(-1) @ v


def gqa_attention(q, k, v):
    shared = torch.arange(q.shape[1]) // (q.shape[1] // k.shape[1])
    return flash_attention(q, k[:, shared], v[:, shared]).transpose(1, 2)


def rotated(x):
    """Turns each adjacent pair of features by an angle that grows with the position."""
    positions, pairs = x.shape[-2], x.shape[-1] // 2
    theta = torch.outer(torch.arange(positions), 10000 ** (-torch.arange(pairs) / pairs))
    cos, sin = theta.cos(), theta.sin()
    u, v = x[..., 0::2], x[..., 1::2]
    return torch.stack([u * cos - v * sin, u * sin + v * cos], dim=-1).flatten(-2)


def mla_attention(x, wqd, wqu, wkvd, wku, wvu, wo):
    latent = wku.shape[1]
    rotary = wkvd.shape[1] - latent
    heads = (len(wqu) - len(wku)) // rotary
    compressed = x @ wkvd
    c, rotary_key = compressed[..., :latent], rotated(compressed[..., latent:])
    queries, keys, values = (
        (source @ w.T).chunk(heads, dim=-1) for source, w in [(x @ wqd, wqu), (c, wku), (c, wvu)]
    )
    joined = []
    for q, k, v in zip(queries, keys, values, strict=True):
        query = torch.cat([q[..., :-rotary], rotated(q[..., -rotary:])], dim=-1)
        joined.append(flash_attention(query, torch.cat([k, rotary_key], dim=-1), v))
    return torch.cat(joined, dim=-1) @ wo


def swiglu_mlp(x, wg, wu, wd):
    gate = x @ wg
    return (gate * gate.sigmoid() * (x @ wu)) @ wd


def sparse_moe(x, logits, wg, wu, wd):
    tokens = []
    for token, scores in zip(x.flatten(0, -2), logits.flatten(0, -2), strict=True):
        chosen = scores.argsort(descending=True, stable=True)[:2]  # The lower index wins a tie.
        outputs = [swiglu_mlp(token, wg[e], wu[e], wd[e].T) for e in chosen]
        tokens.append(scores[chosen].softmax(0) @ torch.stack(outputs))
    return torch.stack(tokens).view(x.shape)


def decayed_scores(q, k, a):
    """(q[i] . k[j]) * a[j+1] * ... * a[i] for j <= i, and 0 elsewhere."""
    scores = q @ k.mT
    decay = torch.zeros_like(scores)
    for i in range(scores.shape[-1]):
        decay[..., i, :i] = decay[..., i - 1, :i] * a[..., i, None]
        decay[..., i, i] = 1
    return scores * decay


def retnet_retention(q, k, v):
    gamma = 1 - 2.0 ** (-5 - torch.arange(q.shape[1]))
    s = decayed_scores(q, k, gamma[:, None].expand(q.shape[:-1]))
    return (s / s.abs().sum(-1, keepdim=True).clamp(min=1)) @ v


def mamba2_ssd(q, k, v, a):
    s = decayed_scores(q, k, a.sigmoid() + 1e-8)
    return (s / s.sum(-1, keepdim=True).abs().clamp(min=1)) @ v
