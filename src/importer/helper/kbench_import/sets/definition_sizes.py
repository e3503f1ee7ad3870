"""Chooses values for a definition's free axes."""

import itertools
import math

from .plan import Point, common_step, distinct, spread_over
from .structure import Structure

# For a definition with no workloads: sequences, their tokens in all, and rows of anything else.
SERVED = ((1, 512, 16), (4, 2048, 256), (16, 8192, 4096))
DECODED = ((1, 4096), (16, 32768), (64, 65536))
MOST_LISTED_BYTES = 2 << 30
SMOKE_BYTES = 2 << 20
SMOKE_SEQUENCES = 4
SMOKE_TOKENS = 40
SMOKE_ENTRIES = 128
FEW_WORKLOADS = 3
MOST_CORNERS = 256
WIDE = 512


def ceil_div(a: int, b: int) -> int:
    return -(-a // b)


class DefinitionSizes:
    def __init__(self, structure: Structure) -> None:
        self.structure, self.definition = structure, structure.definition
        self.free = self.definition.free_axes()
        roles = [structure.queries, structure.keys, structure.pages, structure.pool]
        roles += [structure.offsets, structure.batch] if structure.offsets else []
        self.plain = [axis for axis in self.free if axis not in roles]
        self.page = self.definition.constants.get(str(structure.page_size), 1)

    def only_free(self, values: dict[str | None, int]) -> Point:
        return {axis: values[axis] for axis in self.free if axis in values}

    def sequences(self, count: int) -> dict[str | None, int]:
        structure = self.structure
        return {structure.offsets: count + 1, structure.batch: count} if structure.offsets else {}

    def pool_for(self, point: Point, most_entries: float = math.inf) -> int:
        """The least at which indices need not repeat."""
        structure, needs = self.structure, [1]
        for name in structure.indices if structure.pool else []:
            shape = self.definition.shape(structure.inputs[name], point | {str(structure.pool): 1})
            count = int(min(math.prod(shape) if "table" in name else shape[-1], most_entries))
            needs.append(count if structure.counts_pages(name) else ceil_div(count, self.page))
        return max(needs)

    def made_up(self, level: int, divisor: int) -> Point:
        structure = self.structure
        count, tokens, rows = (max(size // divisor, 1) for size in SERVED[level])
        keys = 2 * tokens
        if not structure.queries:
            count, keys = (max(size // divisor, 1) for size in DECODED[level])
        values = self.sequences(count) | {structure.queries: tokens, structure.keys: tokens}
        values[structure.pages] = ceil_div(keys, self.page) + count * (self.page > 1)
        for i, axis in enumerate(self.plain):
            values[axis] = rows if i == 0 else 8 if "head" in axis else 4
        values[structure.pool] = 2 * self.pool_for(self.only_free(values))
        return self.only_free(values)

    def made_up_cases(self) -> list[Point]:
        cases = []
        for level in range(len(SERVED)):
            smaller = [self.made_up(level, 1 << shift) for shift in range(13)]
            room = self.definition.weight(smaller[-1]) + (MOST_LISTED_BYTES >> 2 * (2 - level))
            cases.append(next(one for one in smaller if self.definition.weight(one) <= room))
        return distinct(list(filter(self.is_valid, cases)))

    def is_valid(self, point: Point) -> bool:
        if any(type(point.get(axis)) is not int or point[axis] < 1 for axis in self.free):
            return False
        axes = self.definition.resolved(point)
        return self.structure.fits(point) and not self.definition.broken_constraint(axes)

    def workload_cases(self) -> tuple[list[tuple[Point, Point]], int]:
        """A few, each with its workload, and the number that no inputs can be drawn for."""
        pairs = [
            ({axis: (one.get("axes") or {}).get(axis) for axis in self.free}, one)
            for one in self.definition.workloads
        ]
        valid = [pair for pair in pairs if self.is_valid(pair[0])]
        by_point = {repr(point): (point, workload) for point, workload in valid}
        ordered = sorted(by_point.values(), key=lambda pair: self.definition.weight(pair[0]))
        return spread_over(ordered), len(pairs) - len(valid)

    def plain_range(self, axis: str, top: int, least_step: int) -> range:
        given = [(one.get("axes") or {}).get(axis) for one in self.definition.workloads]
        sizes = [size for size in given if type(size) is int]
        step = max(common_step(sizes) if len(set(sizes)) >= FEW_WORKLOADS else 1, least_step)
        if axis == self.plain[0]:
            return range(step, max(top, 2 * step) + 1, step)
        return range(max(step, 2), max(min(top, 5), 2 * step) + 1, step)

    def ranges_up_to(self, rows: int, step: int = 1) -> dict[str, range]:
        """Any values of these go together."""
        structure, count = self.structure, min(SMOKE_SEQUENCES, rows)
        tokens = min(SMOKE_TOKENS, 6 * rows)
        pages = ceil_div(tokens, self.page) + count
        bounds = {
            axis: (low, self.sequences(count)[axis]) for axis, low in self.sequences(1).items()
        }
        bounds |= {structure.queries: (count, tokens), structure.keys: (tokens, 2 * tokens)}
        bounds |= {structure.pages: (pages, 2 * pages)}
        ranges = {axis: range(low, high + 1) for axis, (low, high) in bounds.items()}
        ranges |= {axis: self.plain_range(axis, rows, step) for axis in self.plain}
        top = self.only_free({axis: values[-1] for axis, values in ranges.items()})
        pool = self.pool_for(top, SMOKE_ENTRIES)
        ranges[structure.pool] = range(pool, pool + max(pool // 2, 1) + 1)
        return {axis: ranges[axis] for axis in self.free}

    def all_valid(self, ranges: dict[str, range], constants: Point) -> bool:
        ends = [dict.fromkeys([*values[:2], values[-1]]) for values in ranges.values()]
        corners = itertools.islice(itertools.product(*ends), MOST_CORNERS)
        return all(
            self.is_valid(constants | dict(zip(ranges, one, strict=True))) for one in corners
        )

    def smoke_ranges(self, constants: Point) -> dict[str, range]:
        steps = (1 << shift for shift in range(8))
        step = next((s for s in steps if self.all_valid(self.ranges_up_to(64, s), constants)), 1)
        for rows in (64, 32, 16, 8, 4, 2):
            ranges = self.ranges_up_to(rows, step)
            top = constants | {axis: values[-1] for axis, values in ranges.items()}
            if self.definition.weight(top) <= SMOKE_BYTES:
                break
        return ranges

    def narrower_constants(self) -> Point:
        """For weights that are too large for a smoke case, if the reference takes others."""
        least = {axis: values[0] for axis, values in self.ranges_up_to(2).items()}
        if self.definition.weight(least) <= SMOKE_BYTES:
            return {}
        wide = [axis for axis, size in self.definition.constants.items() if size >= WIDE]
        steps = [common_step([self.definition.constants[axis]]) for axis in wide]
        return {
            axis: step * (128 * (1 + i % 2) // step)
            for i, (axis, step) in enumerate(zip(wide, steps, strict=True))
        }
