"""Finds which variables are sizes, by tracing the module with small values of each."""

from collections.abc import Iterator
from dataclasses import dataclass

from .functional_form import FunctionalForm
from .host_program import trace_with_calls
from .tracing import Program
from .variables import Point, Problem, Variable

HUGE_WEIGHTS = 100_000  # Elements, above which smoke cases shrink the weights too.
LARGEST_SETTING = 8  # A constructor's argument up to this is a stride or the like.
LARGEST_KEPT_WIDTH = 32
RAGGED_VALUES = [(5, 7, 10), (13, 18, 23), (33, 38, 47), (67, 76, 97), (131, 150, 173)]
STEPS = (2, 4, 8, 16, 32, 64)


@dataclass
class Sample:
    point: Point
    program: Program
    case_index: int | None = None  # If it is a case of the source.

    def value(self, var: Variable) -> int:
        return self.point.get(var, var.value)


@dataclass
class Size:
    """A variable that can change without changing the program."""

    var: Variable
    values: list[int]  # Small ones that work, rising.
    step: int
    sizes_weights: bool
    series: list[Sample]  # In which nothing else changes.


class Prober:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.functional = FunctionalForm(problem.source)
        self.original = self.traced({}, problem.largest)
        self.samples = [self.original]
        self.loop_counts: set[Variable] = set()  # Variables that set how often forward() loops.
        self.tried: dict[frozenset[tuple[Variable, int]], Sample | None] = {
            frozenset(): self.original
        }

    def traced(self, point: Point, case_index: int | None) -> Sample:
        with self.problem.at(point, case_index) as (module, init, case):
            return Sample(point, trace_with_calls(module, init, case, self.functional), case_index)

    def sample(self, point: Point) -> Sample | None:
        """None if the module refuses these sizes, or computes something else there."""
        key = frozenset(item for item in point.items() if item[1] != item[0].value)
        if key not in self.tried:
            self.tried[key] = None
            try:
                found = self.traced(point, None)
            except Exception:
                return None
            if found.program.fewest_normalised < self.original.program.fewest_normalised:
                return None
            if found.program.is_like(self.original.program):
                self.tried[key] = found
                self.samples.append(found)
            elif len(found.program.lines) * 2 < len(self.original.program.lines):
                self.loop_counts.add(next(reversed(point)))
        return self.tried[key]

    def find_sizes(
        self, variables: list[Variable], shrink_weights: bool
    ) -> tuple[list[Size], Sample]:
        """Each variable is tried with those before it small. Also gives where that ends."""
        weights = sum(spec.numel for spec in self.original.program.weights)
        shrink_weights = shrink_weights and weights > HUGE_WEIGHTS
        sizes: list[Size] = []
        current, unplaced = self.original, list(variables)
        for var in variables:
            may_size_weights = shrink_weights and (var.value > LARGEST_KEPT_WIDTH or var.width)
            is_setting = var.init_leaves and var.value <= LARGEST_SETTING
            if var not in unplaced or is_setting or not (var.axes or may_size_weights):
                continue
            twins = [one for one in unplaced if one != var and one.in_cases == var.in_cases]
            size = self.try_var(var, twins, [one.value for one in variables], current)
            if size is None or (size.sizes_weights and not may_size_weights):
                continue
            if size.sizes_weights or size.var.axes:
                sizes.append(size)
                current = size.series[-1]
                unplaced = [one for one in unplaced if one not in (size.var.parts or [var])]
        return sizes, current

    def try_var(
        self, alone: Variable, twins: list[Variable], divisors: list[int], start: Sample
    ) -> Size | None:
        variants = [alone, *(alone.joined([twin]) for twin in twins[:3])]
        variants += [alone.joined(twins)] if len(twins) > 1 else []
        for step, values in small_values(alone, divisors):
            if not self.loop_counts.isdisjoint(variants):
                break
            for var in variants:
                series = [start]
                for value in values:
                    found = self.sample({**start.point, var: value})
                    # An axis that has shrunk to 1 hides mistakes, and some operators refuse it.
                    if found is None or found.program.unit_axes > start.program.unit_axes:
                        break
                    series.append(found)
                else:
                    shapes = [[spec.shape for spec in one.program.weights] for one in series[:2]]
                    sizes_weights = shapes[0] != shapes[1] or alone.width is not None
                    return Size(var, values, step, sizes_weights, series)
        return None


def small_values(var: Variable, divisors: list[int]) -> Iterator[tuple[int, list[int]]]:
    """Steps and values to try, best first. Only a batch may exceed the source's value."""
    most = var.value
    if var.width:
        yield var.width.step, list(var.width.small)
        return
    if var.is_batch:
        yield 1, [2, 3, 5]
    for low, middle, high in RAGGED_VALUES[1 if var.init_leaves else 0 :]:
        if low < most:
            yield 1, [low, middle, high] if high <= most else sorted({low, (low + most) // 2, most})
    if 2 < most <= RAGGED_VALUES[0][0]:
        yield 1, list(range(2, most + 1))
    for factors in ((3, 4, 5), (1, 2, 3)):
        for step in sorted({*STEPS, *divisors}):
            if most % step == 0 and step * factors[1] <= most:
                yield step, [step * factor for factor in factors if step * factor <= most]
