"""Runs a problem's set-up without memory, and notes how each tensor would have been drawn."""

import itertools
import math
import operator
from dataclasses import replace
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

from .distributions import Distribution, TensorSpec, constant, recognise

MOST_REAL_ELEMENTS = 1 << 22
RANDOM_FACTORIES = {"empty", "rand", "randn", "randint", "normal"}
FILLS = {"uniform_", "normal_", "fill_", "zero_"}
KEEP_VALUES = {"clone", "_to_copy", "repeat", "cat", "stack", "_unsafe_view"}
ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
ARITHMETIC["div"] = operator.truediv
COMPARISONS = {"gt", "ge", "lt", "le", "eq", "ne", "bernoulli"}

creations = itertools.count()


def noted(tensor: torch.Tensor) -> Distribution | None:
    """The note is on the storage, which views and nn.Parameter share."""
    return getattr(tensor.untyped_storage(), "kbench_distribution", None)


def created(tensor: torch.Tensor) -> float:
    """Rises in the order in which tensors were made."""
    return getattr(tensor.untyped_storage(), "kbench_created", math.inf)


def spec_of(tensor: torch.Tensor) -> TensorSpec:
    known = noted(tensor) if tensor.is_meta or tensor.numel() == 0 else recognise(tensor)
    usable = known if known and known.kind != "sum" else None
    return TensorSpec(tuple(tensor.shape), tensor.dtype, usable)


def of_factory(name: str, args: tuple[Any, ...]) -> Distribution | None:
    numbers = [value for value in args if isinstance(value, int | float)]
    name = name.removesuffix("_like")
    if name in ("rand", "uniform", "randn", "normal"):
        first, second = [*numbers, *(0, 1)[len(numbers) :]][:2]
        return Distribution("normal" if name in ("randn", "normal") else "uniform", first, second)
    if name == "randint":
        return Distribution("randint", numbers[0] if len(numbers) > 1 else 0, numbers[-1])
    if name in ("zeros", "zero", "ones"):
        return constant(name == "ones")
    if name in ("full", "fill") and numbers:
        return constant(numbers[0])
    return Distribution("identity") if name == "eye" else None


def after_arithmetic(name: str, before: Distribution, number: float) -> Distribution | None:
    apply = ARITHMETIC[name]
    if before.kind == "normal":
        spread = before.second if name in ("add", "sub") else abs(apply(before.second, number))
        return Distribution("normal", apply(before.first, number), spread)
    if before.kind == "randint":
        if before.second - before.first == 2:
            before = Distribution("either", before.first, before.first + 1)
        elif name not in ("add", "sub") or number != int(number):
            return None
    if before.kind in ("identity", "probabilities"):
        return None
    ends = [apply(before.first, number), apply(before.second, number)]
    first, second = ends if before.kind == "causal" else sorted(ends)
    return replace(before, first=first, second=second)


def after_triangle(name: str, before: Distribution, diagonal: int) -> Distribution | None:
    if before.is_constant and (name, diagonal) in (("tril", 0), ("triu", 1)):
        sides = (before.first, 0) if name == "tril" else (0, before.first)
        return Distribution("causal", *sides)
    low, high = (before.first, before.second) if before.kind == "uniform" else (-1, 1)
    exact = diagonal == 0 and before.kind in ("uniform", "normal")
    return Distribution("lower" if name == "tril" else "upper", low, high, approximate=not exact)


def of_result(name: str, args: tuple[Any, ...]) -> Distribution | None:
    name = name.removesuffix("_")
    if made := of_factory(name, args):
        return made
    if name in COMPARISONS:
        return Distribution("either", 0, 1)
    if name == "_softmax":
        return Distribution("probabilities", args[1], 1)
    if name in ("sigmoid", "abs", "exp", "softplus"):
        return Distribution("uniform", 0.01, 1 if name == "sigmoid" else 3)
    tensors = [value for value in tree_leaves(args) if isinstance(value, torch.Tensor)]
    before = spec_of(tensors[0]).distribution if tensors else None
    if before is None or name in KEEP_VALUES:
        return before
    if name in ("tril", "triu"):
        return after_triangle(name, before, args[1] if len(args) > 1 else 0)
    if name == "sum" and len(args) > 1 and len(args[1]) == 1 and before.kind == "uniform":
        return Distribution("sum", args[1][0])  # Only ever a divisor: see below.
    if name not in ARITHMETIC:
        return None
    other = args[1]
    if isinstance(other, int | float):
        return after_arithmetic(name, before, other)
    if name == "div" and (divisor := noted(other)) and divisor.kind == "sum":
        return Distribution("probabilities", divisor.first, 1)
    if name == "add" and other.untyped_storage() is args[0].untyped_storage():
        low, high = (before.first, before.second) if before.kind == "uniform" else (-1, 1)
        return Distribution("symmetric", 2 * low, 2 * high)
    return before if other.dim() == 0 else None


def is_large_factory(name: str, args: tuple[Any, ...]) -> bool:
    if name in ("zeros", "ones", "full"):
        return bool(math.prod(args[0]) > MOST_REAL_ELEMENTS)
    return name == "eye" and args[0] * args[-1] > MOST_REAL_ELEMENTS


class LazyTensors(TorchDispatchMode):
    """Random and large tensors go to the meta device. Masks and tables keep their values."""

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = self.result_of(func, args, dict(kwargs or {}))
        for tensor in tree_leaves(result):
            if isinstance(tensor, torch.Tensor) and tensor.layout == torch.strided:
                vars(tensor.untyped_storage()).setdefault("kbench_created", next(creations))
        return result

    def result_of(self, func: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        name = func.overloadpacket.__name__
        tensors = [value for value in tree_leaves(args) if isinstance(value, torch.Tensor)]
        if not tensors and (name in RANDOM_FACTORIES or is_large_factory(name, args)):
            kwargs.update(device="meta")
        elif name in ("rand_like", "randn_like", "randint_like"):
            kwargs.update(device="meta")
        elif not any(tensor.is_meta for tensor in tensors):
            return func(*args, **kwargs)
        elif "device" in kwargs:
            kwargs.update(device="meta")

        if name in FILLS:
            result = args[0]
        else:
            result = func(*tree_map_only(torch.Tensor, lambda t: t.to("meta"), args), **kwargs)
        if isinstance(result, torch.Tensor) and not func.is_view:
            storage = result.untyped_storage()
            if storage.nbytes() == result.numel() * result.element_size():
                storage.kbench_distribution = of_result(name, args)  # type: ignore[attr-defined]
        return result
