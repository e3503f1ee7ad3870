"""Runs code that was written for a GPU: on the host, or for its sizes alone."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

from ..source import GpuAsHost

MOST_OPERATORS = 20_000
META_COST = 20  # An operator is that much slower there.
UNINITIALISED = (torch.empty, torch.empty_like, torch.Tensor.new_empty)

Path = tuple[Any, ...]


def leaves_of(tree: Any, path: Path = ()) -> dict[Path, Any]:
    """By the subscripts that lead to each."""
    if not isinstance(tree, dict | list | tuple):
        return {path: tree}
    items = tree.items() if isinstance(tree, dict) else enumerate(tree)
    return {at: leaf for key, item in items for at, leaf in leaves_of(item, (*path, key)).items()}


def blank_value(dtype: torch.dtype) -> float:
    if dtype.is_floating_point or dtype.is_complex:
        return math.nan
    return True if dtype == torch.bool else torch.iinfo(dtype).max


def is_blank(tensor: torch.Tensor) -> bool:
    if tensor.is_floating_point():
        return bool(tensor.isnan().all())
    return bool((tensor == blank_value(tensor.dtype)).all())


class MarkedHost(GpuAsHost):
    """What is left uninitialised can be told by is_blank()."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = super().__torch_function__(func, types, args, kwargs)
        if func in UNINITIALISED and not result.is_meta:
            result.fill_(blank_value(result.dtype))
        return result


@contextmanager
def on_host() -> Iterator[None]:
    generator = torch.Generator
    torch.Generator = lambda device=None: generator()  # type: ignore[misc, assignment]
    try:
        with MarkedHost(), torch.no_grad():
            yield
    finally:
        torch.Generator = generator  # type: ignore[misc]


class TooManyOperators(Exception):
    pass


class SizesOnly(TorchDispatchMode):
    """Large tensors go to the meta device. Small ones keep their values, for loops over them."""

    def __init__(self, most_elements: int) -> None:
        super().__init__()
        self.most_elements = most_elements
        self.operators = 0

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        self.operators += 1
        if self.operators > MOST_OPERATORS:
            raise TooManyOperators
        kwargs = dict(kwargs or {})
        tensors = [one for one in tree_leaves(args) if isinstance(one, torch.Tensor)]
        if tensors and all(not x.is_meta and x.numel() <= self.most_elements for x in tensors):
            return func(*args, **kwargs)
        self.operators += META_COST if tensors else 0
        lazy = {key: value for key, value in kwargs.items() if key != "generator"}
        if "device" in kwargs:
            lazy["device"] = torch.device("meta")
        if "generator" in kwargs:
            lazy["generator"] = None
        result = func(*tree_map_only(torch.Tensor, lambda x: x.to("meta"), args), **lazy)
        is_factory = not tensors and isinstance(result, torch.Tensor)
        if is_factory and result.numel() <= self.most_elements:
            return func(*args, **kwargs)
        return result
