"""The serving tasks as loops over tokens and sequences, with no rounding between the steps."""

import itertools
import math

import torch

from .llm import flash_attention


def fp8_gemm(a, a_scales, b, b_scales, bias):
    out = bias.repeat(len(a), 1)
    for n, k in itertools.product(range(b_scales.shape[0]), range(b_scales.shape[1])):
        cols, depth = slice(128 * n, 128 * n + 128), slice(128 * k, 128 * k + 128)
        out[:, cols] += a[:, depth] @ b[cols, depth].T * a_scales[:, k, None] * b_scales[n, k]
    return out


def from_mxfp4(pairs, scales):
    """From the fields of the OCP Microscaling Formats: sign, two bits of exponent, and one more."""
    k = torch.arange(2 * pairs.shape[1])
    code = pairs.long()[:, k // 2] >> 4 * (k % 2)
    sign, exponent, fraction = code >> 3 & 1, code >> 1 & 3, (code & 1) / 2
    size = torch.where(exponent == 0, fraction, (1 + fraction) * 2.0 ** (exponent - 1))
    return (1 - 2 * sign) * size * 2.0 ** (scales.long()[:, k // 32] - 127)


def mxfp4_gemm(a, a_scales, b, b_scales, bias):
    return from_mxfp4(a, a_scales) @ from_mxfp4(b, b_scales).T + bias


def fp8_quantize(x):
    peaks = torch.tensor([max(*map(abs, row), 1e-10) for row in x.tolist()]).view(-1, 1)
    quotients = 448 * x / peaks
    step = 2.0 ** (quotients.abs().log2().floor().clamp(min=-6) - 3)
    return (quotients / step).round() * step, peaks / 448


def add_rms_norm(x, residual, gain, *, eps):
    total = x + residual
    return gain * total / (total.square().mean(1, keepdim=True) + eps).sqrt(), total


def rotary_embedding(q, k, positions, table):
    def as_complex(x):
        half = x.shape[-1] // 2
        return torch.complex(x[..., :half], x[..., half:])

    turned = [as_complex(x) * as_complex(table)[positions, None] for x in (q, k)]
    return tuple(torch.cat([z.real, z.imag], dim=-1) for z in turned)


def cache_append_inputs(k, v, slots, k_cache, v_cache, *, P, pages):
    slots = torch.randperm(pages * P)[: len(slots)]
    slots[2::5] = -1
    return k, v, slots, k_cache, v_cache


def cache_append(k, v, slots, k_cache, v_cache, *, P):
    k_cache, v_cache = k_cache.clone(), v_cache.clone()
    for token, slot in enumerate(slots.tolist()):
        if slot != -1:
            k_cache[divmod(slot, P)], v_cache[divmod(slot, P)] = k[token], v[token]
    return k_cache, v_cache


def paged_decode_inputs(q, k_cache, v_cache, page_table, lengths, *, longest):
    return q, k_cache, v_cache, page_table.random_(len(k_cache)), lengths.random_(1, longest + 1)


def paged_decode(q, k_cache, v_cache, page_table, lengths, *, P, G):
    out = torch.empty_like(q)
    for b, h in itertools.product(range(q.shape[0]), range(q.shape[1])):
        positions = torch.arange(lengths[b])
        places = page_table[b, positions // P], positions % P, h // G
        weights = (k_cache[places] @ q[b, h] / math.sqrt(q.shape[2])).softmax(0)
        out[b, h] = weights @ v_cache[places]
    return out


def varlen_prefill_inputs(q, k, v, starts, *, shortest, step):
    return (
        q,
        k,
        v,
        torch.tensor([0] + [shortest + step * b for b in range(len(starts) - 1)]).cumsum(0),
    )


def varlen_prefill(q, k, v, starts, *, G):
    out = torch.empty_like(q)
    for (first, end), h in itertools.product(itertools.pairwise(starts), range(q.shape[1])):
        own = slice(first, end)
        out[own, h] = flash_attention(q[own, h], k[own, h // G], v[own, h // G])
    return out


def topk_routing(logits, *, K):
    """The last of equals wins."""
    ranked = [sorted(zip(row, itertools.count()), reverse=True)[:K] for row in logits.tolist()]
    best, experts = torch.tensor(ranked).view(-1, K, 2).unbind(2)
    shares = (best - best[:, :1]).exp()
    return shares / shares.sum(1, keepdim=True), experts


def sort_by_expert_inputs(experts, *, E):
    return (experts.random_(E),)


def sort_by_expert(experts, *, E):
    """An expert's routes are in falling order."""
    groups = [[] for _ in range(E)]
    for route, expert in enumerate(experts.flatten().tolist()):
        groups[expert].insert(0, route)
    starts = itertools.accumulate(map(len, groups), initial=0)
    return torch.tensor(list(itertools.chain(*groups))), torch.tensor(list(starts))
