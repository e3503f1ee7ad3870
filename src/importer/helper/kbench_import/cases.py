"""Chooses a task's listed and smoke cases, and the ranges of its hidden ones. Each is traced."""

from dataclasses import dataclass

from .probing import Prober, Sample, Size
from .variables import Variable

LISTED_CASES = 5
SMOKE_ELEMENTS = 400_000  # Of all tensors, up to which the last smoke case grows.
NETWORK_ELEMENTS = 20_000_000  # Above which smoke cases have the smallest batches.
WIDER_VALUES = (19, 67, 301)  # Past a tile, a wave and a block.


@dataclass
class Cases:
    sizes: list[Size]
    listed: list[Sample]
    smoke: list[Sample]
    ranges: dict[Variable, tuple[int, int]]
    warnings: list[str]

    @property
    def proved(self) -> dict[str, Sample]:
        """The first and last smoke cases, or the smallest listed ones in their place."""
        smoke = [(f"smoke{i + 1}", one) for i, one in enumerate(self.smoke)]
        listed = [(f"case{i + 1}", one) for i, one in enumerate(self.listed)]
        listed.sort(key=lambda named: named[1].program.elements)
        return dict([smoke[0], smoke[-1]] if len(smoke) > 1 else (smoke + listed)[:2])


def source_cases(prober: Prober, sizes: list[Size], warnings: list[str]) -> list[Sample]:
    problem, kept = prober.problem, []
    for index in range(len(problem.cases)):
        point = {}
        if index in problem.usual_cases:
            place = problem.usual_cases.index(index)
            point = {size.var: size.var.in_cases[place] for size in sizes}
        sample = prober.traced(point, index)
        if sample.program.is_like(prober.original.program):
            kept.append(sample)
        else:
            warnings.append(f"case {index + 1} is left out: the module calls other operators there")
    return kept


def halved(prober: Prober, sizes: list[Size], sample: Sample) -> Sample | None:
    """The batch while it lasts, and then the longest other size."""

    def preference(size: Size) -> tuple[bool, bool, int]:
        value = sample.value(size.var)
        return size.sizes_weights, not (size is sizes[0] and value >= 4), -value

    for size in sorted(sizes, key=preference):
        value = sample.value(size.var) // 2 // size.step * size.step
        if value >= 1 and (found := prober.sample({**sample.point, size.var: value})):
            return found
    return None


def halvings(prober: Prober, sizes: list[Size]) -> list[Sample]:
    cases = [prober.original]
    while len(cases) < LISTED_CASES and (smaller := halved(prober, sizes, cases[0])):
        cases.insert(0, smaller)
    return cases


def rising_cases(prober: Prober, sizes: list[Size]) -> list[Sample]:
    """The weights change only if nothing else gives enough cases."""
    free = [size for size in sizes if not size.sizes_weights]
    cases = halvings(prober, free)
    if len(cases) < LISTED_CASES and free and free[0].step == 1:
        var, last = free[0].var, LISTED_CASES - 1
        values = sorted({round(var.value ** (i / last)) for i in range(LISTED_CASES)})
        closer = [found for value in values if (found := prober.sample({var: value}))]
        cases = max(cases, closer, key=len)
    return cases if len(cases) == LISTED_CASES else max(cases, halvings(prober, sizes), key=len)


def widened(prober: Prober, sizes: list[Size], sample: Sample) -> Sample:
    """Last axes first, since those are what a kernel's threads usually share."""
    for target in WIDER_VALUES:
        for place, size in enumerate(reversed(sizes)):
            value = (target + 2 * place) // size.step * size.step
            now = sample.value(size.var)
            if not now < value <= size.var.value or sample.program.elements > SMOKE_ELEMENTS:
                continue
            found = prober.sample({**sample.point, size.var: value})
            if found and found.program.elements <= SMOKE_ELEMENTS:
                sample = found
    return sample


def hidden_ranges(
    prober: Prober, sizes: list[Size], lowest: Sample, widest: Sample
) -> dict[Variable, tuple[int, int]]:
    """Each is drawn alone, so none may reach past a size that bounds it, such as a mask's."""
    ranges = {}
    for size in sizes:
        high = widest.value(size.var)
        bounded = any(one.sizes_weights for one in sizes) and not size.sizes_weights
        if bounded and not prober.sample({**lowest.point, size.var: high}):
            high = size.values[-1]
        ranges[size.var] = size.values[0], high
    return ranges


def choose_cases(prober: Prober, variables: list[Variable], shrink_weights: bool) -> Cases:
    sizes, highest = prober.find_sizes(variables, shrink_weights)
    warnings: list[str] = []
    if len(prober.problem.cases) > 1:
        listed = source_cases(prober, sizes, warnings)
    else:
        listed = rising_cases(prober, sizes)
    if not sizes:
        warnings.append("no size can change, so there are no smoke or hidden cases")
        return Cases(sizes, listed, [], {}, warnings)

    lowest = prober.sample({size.var: size.values[0] for size in sizes})
    mixed = prober.sample(
        {size.var: size.values[(i + 1) % len(size.values)] for i, size in enumerate(sizes)}
    )
    widest = widened(prober, sizes, highest)
    chosen = [lowest, mixed, widest]
    if lowest and lowest.program.elements > NETWORK_ELEMENTS and sizes[0].var.is_batch:
        single = prober.sample({**lowest.point, sizes[0].var: 1})
        chosen = [single, lowest] if single else [lowest, mixed]
    smoke = list({id(one): one for one in chosen if one}.values())
    ranges = hidden_ranges(prober, sizes, lowest, widest) if lowest and mixed else {}
    return Cases(sizes, listed, smoke, ranges, warnings)
