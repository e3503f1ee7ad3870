"""Runs a generated problem at chosen values of its dims."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import torch

from ..names import Names
from ..refusal import Refusal
from .generated import Arguments, Generated
from .host import Path, SizesOnly, leaves_of, on_host
from .plan import PROOF_SEED, Point, require_numbers

MOST_REAL_ELEMENTS = 1 << 20
FEW_ELEMENTS = 1 << 12
LONGEST_SHAPE = 8


def is_whole(value: Any) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def is_sizes(value: Any) -> bool:
    return isinstance(value, list) and all(map(is_whole, value))


def tensors_in(tree: Any) -> dict[Path, torch.Tensor]:
    return {path: one for path, one in leaves_of(tree).items() if isinstance(one, torch.Tensor)}


def signature_of(tree: Any) -> list[Any]:
    """What all cases of a task must share."""
    return [
        (path, (one.dtype, one.dim()) if isinstance(one, torch.Tensor) else is_whole(one) or one)
        for path, one in leaves_of(tree).items()
    ]


def without_values(tree: Any) -> dict[Path, Any]:
    def lazy(x: torch.Tensor) -> torch.Tensor:
        return torch.empty_strided(x.shape, x.stride(), dtype=x.dtype, device="meta")

    return leaves_of(tree) | {path: lazy(x) for path, x in tensors_in(tree).items()}


def lazily_made(problem: Generated, arguments: Arguments, most: int = FEW_ELEMENTS) -> Any:
    """None if the generator refuses, or needs the values of a large tensor."""
    try:
        with on_host(), SizesOnly(most):
            return problem.generate(arguments)
    except Exception:
        return None


class Dims:
    """The source's arguments under a task's names. A shape becomes a dim for each axis."""

    def __init__(self, cases: list[Arguments], names: Names) -> None:
        self.names: dict[str, str | list[str]] = {}
        for key, first in cases[0].items():
            is_shape = all(is_sizes(c[key]) and len(c[key]) == len(first) for c in cases)
            if is_shape and len(first) <= LONGEST_SHAPE:
                self.names[key] = [names.take(f"{key}_{i}") for i in range(len(first))]
            else:
                self.names[key] = names.take(key)

    def point(self, arguments: Arguments) -> Point:
        point: Point = {}
        for key, name in self.names.items():
            value = arguments[key]
            point |= {name: value} if isinstance(name, str) else dict(zip(name, value, strict=True))
        return point

    def arguments(self, point: Point) -> Arguments:
        return {
            key: point[name] if isinstance(name, str) else [point[one] for one in name]
            for key, name in self.names.items()
        }


@dataclass(frozen=True)
class Sample:
    """The sizes at a point. What could not be found is empty."""

    point: Point
    inputs: dict[Path, Any]
    outputs: dict[Path, Any]


class Trials:
    def __init__(self, problem: Generated, dims: Dims, signature: list[Any]) -> None:
        self.problem, self.dims, self.signature = problem, dims, signature
        self.samples: dict[str, Sample] = {}
        self.weights: dict[str, int | None] = {}

    def generate(self, point: Point) -> Any:
        """The same values each time."""
        torch.manual_seed(PROOF_SEED)
        with on_host():
            return self.problem.generate(self.dims.arguments(point))

    def compute(self, point: Point, made: Any) -> Any:
        with on_host():
            return self.problem.compute(self.dims.arguments(point), made)

    def weight(self, point: Point) -> int | None:
        """The inputs' bytes."""
        if repr(point) not in self.weights:
            made = lazily_made(self.problem, self.dims.arguments(point))
            sizes = [x.nbytes for x in tensors_in(made).values()]
            self.weights[repr(point)] = sum(sizes) if sizes and all(sizes) else None
        return self.weights[repr(point)]

    def run(self, point: Point) -> None:
        """Raises if the point is no valid case."""
        if repr(point) in self.samples and self.samples[repr(point)].outputs:
            return
        made = self.generate(point)
        if signature_of(made) != self.signature:
            raise Refusal("bad_inputs", "the inputs' types or ranks change with the size")
        result = self.compute(point, made)
        outputs = list(tensors_in(result).values())
        if not outputs or len(outputs) != len(leaves_of(result)):
            raise Refusal("unsupported", "the reference returns something other than tensors")
        require_numbers(outputs)
        self.samples[repr(point)] = Sample(point, without_values(made), without_values(result))

    def works(self, point: Point) -> bool:
        try:
            self.run(point)
        except Exception:
            return False
        return True

    def measure(self, point: Point) -> Sample:
        """At any size, with little memory and time."""
        if repr(point) in self.samples:
            return self.samples[repr(point)]
        made = lazily_made(self.problem, self.dims.arguments(point), MOST_REAL_ELEMENTS)
        if made is None or signature_of(made) != self.signature:
            return Sample(point, {}, {})
        is_lazy = any(x.is_meta for x in tensors_in(made).values())
        try:
            with SizesOnly(MOST_REAL_ELEMENTS) if is_lazy else nullcontext():
                outputs = without_values(self.compute(point, made))
        except Exception:
            if not is_lazy:
                return Sample(point, {}, {})
            outputs = {}
        self.samples[repr(point)] = Sample(point, without_values(made), outputs)
        return self.samples[repr(point)]
