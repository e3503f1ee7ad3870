"""A task's dims: its sizes, and a value in each case for any number that has no formula."""

import copy
import math
from collections.abc import Callable
from typing import Any

from .cases import Cases
from .distributions import Shape
from .formulas import fit, sizes_behind
from .probing import Sample
from .tracing import Program


def number_text(value: float) -> str:
    if math.isfinite(value):
        return repr(value)
    return "math.nan" if math.isnan(value) else "math.inf" if value > 0 else "-math.inf"


def ranks_of(program: Program) -> list[int]:
    specs = [one.spec for one in program.inputs] + list(program.outputs.values())
    return [len(spec.shape) for spec in specs]


class Dims:
    def __init__(self, cases: Cases, probes: list[Sample], original: Sample) -> None:
        self.cases = cases
        self.original = original
        self.names = copy.deepcopy(original.program.names)
        self.written = cases.listed + cases.smoke
        usual = ranks_of(original.program)
        # Then each shape is a list that every case gives whole.
        self.ranks_vary = any(ranks_of(one.program) != usual for one in self.written)
        self.sizes = [] if self.ranks_vary else cases.sizes
        self.var_names = {size.var: self.names.take(size.var.name) for size in self.sizes}
        self.samples = self.written + [
            probe
            for probe in probes
            if probe.point.keys() <= self.var_names.keys() and ranks_of(probe.program) == usual
        ]
        self.getters: dict[str, Callable[[Sample], Any]] = {
            name: lambda sample, var=var: sample.value(var)  # type: ignore[misc]
            for var, name in self.var_names.items()
        }
        self.steps = {size.var: size.step for size in self.sizes if size.var in cases.ranges}
        self.texts: dict[tuple[Any, ...], str] = {}

    def number(self, of: Callable[[Program], Any], hint: str) -> str:
        """An expression, in which `/` is between whole numbers."""
        column = tuple(of(sample.program) for sample in self.samples)
        if len(set(map(repr, column))) == 1:
            return number_text(column[0])
        key = (*column, type(column[0]))
        if key not in self.texts:
            self.texts[key] = self.varying(lambda sample: of(sample.program), hint)
        return self.texts[key]

    def varying(self, number: Callable[[Sample], Any], hint: str) -> str:
        whole = all(type(number(sample)) is int for sample in self.samples)
        formula = fit(number, self.sizes, self.samples) if whole else None
        if formula is not None:
            # Between its steps a quotient was seen at too few values to be sure of.
            for term in formula.terms:
                if term.var in self.steps:
                    self.steps[term.var] = math.lcm(self.steps[term.var], term.divisor)
            return formula.text(self.var_names)
        for size in sizes_behind(number, self.sizes):
            self.steps.pop(size.var, None)
        name = self.names.take(hint)
        self.getters[name] = number
        return name

    def shape(self, of: Callable[[Program], Shape], tensor: str) -> list[str]:
        shapes = tuple(of(sample.program) for sample in self.written)
        if self.ranks_vary and len(set(shapes)) > 1:
            if shapes not in self.texts:
                self.texts[shapes] = self.names.take(f"{tensor}_shape")
                self.getters[self.texts[shapes]] = lambda sample: list(of(sample.program))
            return [self.texts[shapes]]

        def size(axis: int) -> str:
            return self.number(lambda program: of(program)[axis], f"{tensor}_size{axis}")

        return [size(axis) for axis in range(len(of(self.original.program)))]

    def values(self, sample: Sample) -> dict[str, Any]:
        return {name: getter(sample) for name, getter in self.getters.items()}

    def vary(self) -> dict[str, list[int]]:
        """Ask last, when every number has been seen."""
        if self.ranks_vary:
            free = [size for size in self.cases.sizes if size.step == 1]
            axes = {axis for size in free for axis in size.var.axes}
            all_free = len(axes) == sum(len(one.spec.shape) for one in self.original.program.inputs)
            return {name: [2, 9] for name in self.getters if all_free and len(self.getters) == 1}
        ranges = {}
        for var, step in self.steps.items():
            low, high = self.cases.ranges[var]
            if low + step <= high:
                ranges[self.var_names[var]] = [low, high] + ([step] if step > 1 else [])
        return ranges
