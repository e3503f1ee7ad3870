"""A module's backward pass, as autograd makes it: --backward."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import torch
from torch.nn import functional

from .refusal import Refusal

Tensors = dict[int | str, torch.Tensor]  # By their origins.

# On the meta device autograd takes attention apart, and a GPU does not. These two keep it whole,
# and a reference gets the functions of the same names in attention_functions.py.
library = torch.library.Library("kbench", "DEF")
library.define(
    "attend(Tensor query, Tensor key, Tensor value, bool causal, float? scale)"
    " -> (Tensor, Tensor, Tensor, Tensor)"
)
library.define(
    "attend_backward(Tensor grad, Tensor query, Tensor key, Tensor value, Tensor[] results,"
    " bool causal, float? scale) -> (Tensor, Tensor, Tensor)"
)


def positions_first(like: torch.Tensor, width: int) -> torch.Tensor:
    """As the fused operators lay their results out."""
    batch, heads, positions, _ = like.shape
    return like.new_empty(batch, positions, heads, width).transpose(1, 2)


def attend_on_meta(query: Any, _key: Any, value: Any, *_: Any) -> Any:
    return positions_first(query, value.size(3)), *(query.new_empty(0) for _ in range(3))


def attend_backward_on_meta(_grad: Any, query: Any, key: Any, value: Any, *_: Any) -> Any:
    return tuple(positions_first(one, one.size(3)) for one in (query, key, value))


library.impl("attend", attend_on_meta, "Meta")
library.impl("attend_backward", attend_backward_on_meta, "Meta")


class WholeAttention(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, query: Any, key: Any, value: Any, *settings: Any) -> Any:
        results = torch.ops.kbench.attend(query, key, value, *settings)
        context.arguments = query, key, value, results, *settings
        return results[0]

    @staticmethod
    def backward(context: Any, *grad: Any) -> Any:
        return *torch.ops.kbench.attend_backward(*grad, *context.arguments), None, None


@contextmanager
def attention_kept_whole(ignores_dropout: bool) -> Iterator[None]:
    """Replaces the function itself, since no mode sees the calls of nn.MultiheadAttention."""
    usual = functional.scaled_dot_product_attention

    def attention(
        query: Any,
        key: Any,
        value: Any,
        attn_mask: Any = None,
        dropout_p: float = 0.0,
        is_causal: bool = False,
        *,
        scale: float | None = None,
        enable_gqa: bool = False,
    ) -> Any:
        is_plain = query.dim() == 4 and query.shape[:2] == key.shape[:2] == value.shape[:2]
        if is_plain and attn_mask is None and (dropout_p == 0 or ignores_dropout):
            return WholeAttention.apply(query, key, value, is_causal, scale)
        return usual(
            query, key, value, attn_mask, dropout_p, is_causal, scale=scale, enable_gqa=enable_gqa
        )

    with patch.object(functional, "scaled_dot_product_attention", attention):
        yield


def by_origin(outputs: list[torch.Tensor], arguments: int) -> Tensors:
    """The outputs that have gradients, each of which is an input after the case's arguments."""
    found: Tensors = {arguments + i: one for i, one in enumerate(outputs) if one.requires_grad}
    if not found:
        raise Refusal("unsupported", "no output has a gradient, so there is no backward pass")
    return found


def gradients(outputs: Tensors, inputs: Tensors, wanted: Tensors) -> Tensors:
    """Of those `wanted` on which an output depends."""
    given = [inputs[origin] for origin in outputs]
    found = torch.autograd.grad([*outputs.values()], [*wanted.values()], given, allow_unused=True)
    return {origin: one for origin, one in zip(wanted, found, strict=True) if one is not None}
