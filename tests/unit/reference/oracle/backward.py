"""The backward tasks as plain formulas of what the forward pass saved.

That was rounded, so autograd would not agree to fp64's precision. Instead each TASK_inputs checks
the formula against autograd, with what it saves still exact.
"""

import math

import torch
from torch.nn import functional


def check_against_autograd(gradients, function, grad_out, *inputs):
    expected = torch.func.vjp(function, *inputs)[1](grad_out)
    for ours, theirs in zip(gradients, expected, strict=True):
        torch.testing.assert_close(ours, theirs, rtol=0, atol=1e-9 * theirs.abs().max().item())


def layer_norm(grad_out, x, gamma, mean, rstd):
    n, g = (x - mean) * rstd, grad_out * gamma
    grad_x = rstd * (g - g.mean(1, keepdim=True) - n * (g * n).mean(1, keepdim=True))
    return grad_x, (grad_out * n).sum(0), grad_out.sum(0)


def layer_norm_inputs(grad_out, x, gamma, *_):
    variance, mean = torch.var_mean(x, 1, correction=0, keepdim=True)
    inputs = grad_out, x, gamma, mean, (variance + 1e-5).rsqrt()

    def forward(x, gamma, beta):
        return functional.layer_norm(x, gamma.shape, gamma, beta)

    check_against_autograd(layer_norm(*inputs), forward, grad_out, x, gamma, gamma * 0)
    return inputs


def cross_entropy(grad_loss, logits, label, lse):
    chosen = torch.arange(logits.shape[1]) == label[:, None]
    return (grad_loss * (label >= 0))[:, None] * ((logits - lse[:, None]).exp() - chosen.double())


def cross_entropy_inputs(grad_loss, logits, label, _):
    label = torch.where(label < 0, -100, label)
    inputs = grad_loss, logits, label, logits.logsumexp(1)

    def forward(logits):
        return functional.cross_entropy(logits, label, reduction="none")

    check_against_autograd([cross_entropy(*inputs)], forward, grad_loss, logits)
    return inputs


def causal_exp(q, k, shift):
    return (q @ k.mT / math.sqrt(q.shape[-1]) - shift[..., None]).exp().tril()


def attention(grad_out, q, k, v, out, lse):
    p = causal_exp(q, k, lse)
    gaps = torch.einsum("bhid,bhijd->bhij", grad_out, v[:, :, None] - out[:, :, :, None])
    s = p * gaps / math.sqrt(q.shape[-1])
    return s @ k, s.mT @ q, p.mT @ grad_out


def attention_inputs(grad_out, q, k, v, *_):
    def forward(q, k, v):
        return functional.scaled_dot_product_attention(q, k, v, is_causal=True)

    lse = causal_exp(q, k, torch.zeros(q.shape[:3])).sum(3).log()
    inputs = grad_out, q, k, v, forward(q, k, v), lse
    check_against_autograd(attention(*inputs), forward, grad_out, q, k, v)
    return inputs
