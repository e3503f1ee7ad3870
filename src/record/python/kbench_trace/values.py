"""Python's values as the messages write them."""

import math
import numbers
from collections.abc import Callable
from typing import Any

import torch

from .memory import CUDA, View
from .recorder import Message

OPTIONS = {torch.dtype: "dtype", torch.layout: "layout", torch.memory_format: "memory_format"}


def dtype_name(dtype: torch.dtype) -> str:
    return str(dtype).removeprefix("torch.")


def layout_fields(view: View) -> Message:
    return {"dtype": dtype_name(view.dtype), "shape": [*view.shape], "strides": [*view.strides]}


def encode(value: Any, other: Callable[[Any], Any]) -> Any:
    """`other` writes tensors, and whatever has no spelling of its own."""
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, list):
        return [encode(one, other) for one in value]
    if isinstance(value, tuple):
        return {"tuple": [encode(one, other) for one in value]}
    if isinstance(value, dict):
        return {"dict": {str(key): encode(one, other) for key, one in value.items()}}
    if isinstance(value, torch.device):
        return {"device": "cpu" if value.type == "cpu" else "cuda"}
    if option := OPTIONS.get(type(value)):
        return {option: str(value).removeprefix("torch.")}
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else {"real": str(float(value))}
    return other(value)


def decode(value: Any, tensor: Callable[[Message], torch.Tensor]) -> Any:
    if isinstance(value, list):
        return [decode(one, tensor) for one in value]
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    if kind == "tensor":
        return tensor(content)
    if kind == "tuple":
        return tuple(decode(content, tensor))
    if kind == "dict":
        return {key: decode(one, tensor) for key, one in content.items()}
    if kind == "device":
        return CUDA if content == "cuda" else torch.device(content)
    return float(content) if kind == "real" else getattr(torch, content)
