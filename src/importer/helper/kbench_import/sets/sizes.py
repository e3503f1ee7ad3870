"""Chooses a generated problem's cases. Small ones keep what holds in all of the source's."""

import math
from collections import Counter
from typing import Any

from .generated import Arguments, Generated
from .host import on_host
from .plan import Point, common_step, distinct, points_in, require_provable, spread_over
from .trials import Trials, is_sizes, is_whole, lazily_made, signature_of

SMOKE_BYTES = 1 << 19
HEAVY_BYTES = 2 << 20
LARGEST_DIVISOR = 128  # A larger size that divides another does so by chance.
MOST_SMOKE = 7
SHORT_LENGTHS = (5, 33, 18)


def bulk(case: Point) -> int:
    sizes = [sum(one) if is_sizes(one) else one for one in case.values()]
    return math.prod(max(size, 1) for size in sizes if is_whole(size))


def options_of(case: Point) -> Point:
    return {
        key: value for key, value in case.items() if not is_whole(value) and not is_sizes(value)
    }


def alike_cases(problem: Generated) -> tuple[list[Arguments], list[Arguments], list[Any]]:
    """The benchmarks and tests whose inputs have the commonest types and ranks, and those."""
    known: dict[str, Any] = {}

    def signature(case: Arguments) -> Any:
        kind = repr([options_of(case), [len(one) for one in case.values() if is_sizes(one)]])
        if kind not in known:
            made = lazily_made(problem, case)
            known[kind] = None if made is None else signature_of(made)
        return known[kind]

    benchmarks, tests = sorted(problem.benchmarks, key=bulk), sorted(problem.tests, key=bulk)
    found = [one for one in map(signature, benchmarks) if one is not None]
    if not found:
        # It may need its tensors' values. Otherwise this raises, and names the line.
        with on_host():
            found = [signature_of(problem.generate(min(benchmarks + tests, key=bulk)))]
    common = max(found, key=found.count)
    # One that is not known is tried at a small size later.
    return (
        [case for case in benchmarks if signature(case) in (None, common)],
        [case for case in tests if signature(case) in (None, common)],
        common,
    )


class Sizes:
    def __init__(self, trials: Trials, benchmarks: list[Point], tests: list[Point]) -> None:
        self.trials, self.source = trials, benchmarks + tests
        self.values = {key: [case[key] for case in self.source] for key in self.source[0]}
        self.lists = [key for key, values in self.values.items() if all(map(is_sizes, values))]
        self.lengths = {
            key: listed
            for listed in self.lists
            for key in self.values
            if self.values[key] == list(map(len, self.values[listed]))
        }
        self.wholes = [
            key
            for key, values in self.values.items()
            if all(map(is_whole, values)) and key not in self.lengths
        ]
        self.divisors = {key: list(filter(self.divides(key), self.wholes)) for key in self.wholes}
        self.base = self.smallest_case()
        self.ranges = {key: self.widest_range(key) for key in self.wholes if self.is_free(key)}
        self.narrow_ranges()
        self.shrink_the_rest()
        require_provable(trials.weight(self.top()) or 0)

        listed = sorted(spread_over(distinct(benchmarks)), key=lambda one: trials.weight(one) or 0)
        self.smoke = self.smoke_cases(listed + tests)
        proved = [options_of(case) for case in self.smoke]
        self.listed = [case for case in listed if options_of(case) in proved]
        self.probes = self.probe()
        self.vary = {key: values for key, values in self.ranges.items() if self.may_vary(key)}

    def divides(self, key: str) -> Any:
        def divides_key(other: str) -> bool:
            pairs = list(zip(self.values[key], self.values[other], strict=True))
            is_small = 1 < max(self.values[other]) <= LARGEST_DIVISOR
            return is_small and other != key and all(b > 0 and a % b == 0 for a, b in pairs)

        return divides_key

    def is_divisor(self, key: str) -> bool:
        return any(key in divisors for divisors in self.divisors.values())

    def is_free(self, key: str) -> bool:
        return len(set(self.values[key])) > 1 and not self.is_divisor(key)

    def smallest_case(self) -> Point:
        common = Counter(repr(options_of(case)) for case in self.source).most_common(1)[0][0]
        kept = [key for key in self.wholes if self.is_divisor(key)]
        case = min(
            (case for case in self.source if repr(options_of(case)) == common),
            key=lambda case: (math.prod(case[key] for key in kept), bulk(case)),
        )
        short = {}
        for key in self.lists:
            step = common_step([size for sizes in self.values[key] for size in sizes])
            count = max(min(map(len, self.values[key])), len(SHORT_LENGTHS))
            short[key] = [-(-SHORT_LENGTHS[i % 3] // step) * step for i in range(count)]
        return case | short | {key: len(short[listed]) for key, listed in self.lengths.items()}

    def widest_range(self, key: str) -> range:
        values = self.values[key]
        step = math.lcm(common_step(values), *(self.base[one] for one in self.divisors[key]))
        is_alone = sum(map(self.is_free, self.wholes)) == 1
        top = min(max(values), max(8 * step, 4096 if is_alone else 256))
        return range(min(step, min(values)), max(top, step) + 1, step)

    def top(self) -> Point:
        return self.base | {key: values[-1] for key, values in self.ranges.items()}

    def lightens(self, change: Point) -> bool:
        before, after = self.trials.weight(self.top()), self.trials.weight(self.top() | change)
        return before is not None and after is not None and after < 0.85 * before

    def narrow_ranges(self) -> None:
        def kept_share(key: str) -> float:
            steps = max(self.values[key]) / self.ranges[key].step
            return math.log(len(self.ranges[key])) / math.log(max(steps, 2))

        while (self.trials.weight(self.top()) or 0) > SMOKE_BYTES:
            for key in sorted(self.ranges, key=kept_share, reverse=True):
                half = self.ranges[key][: len(self.ranges[key]) // 2]
                if half and self.lightens({key: half[-1]}):
                    self.ranges[key] = half
                    break
            else:
                return

    def shrink_the_rest(self) -> None:
        """Halves sizes that the source never makes so small, if it then still runs."""
        before = self.base, dict(self.ranges)
        while (self.trials.weight(top := self.top()) or 0) > HEAVY_BYTES:
            order = sorted(self.wholes, key=lambda k: (len(set(self.values[k])) == 1, -top[k]))
            for key in order:
                divisible = all(top[key] % (2 * top[one]) == 0 for one in self.divisors[key])
                if top[key] % 2 == 0 and divisible and self.lightens({key: top[key] // 2}):
                    self.base = self.base | {key: top[key] // 2}
                    self.ranges.pop(key, None)
                    break
            else:
                break
        if before != (self.base, self.ranges):
            require_provable(self.trials.weight(self.top()) or 0)
            if not self.trials.works(self.top()):
                self.base, self.ranges = before

    def smoke_cases(self, others: list[Point]) -> list[Point]:
        points = distinct([self.base | point for point in points_in(self.ranges)])
        smoke = list(filter(self.trials.works, points))
        if not smoke:
            self.base, self.ranges = min(self.source, key=bulk), {}
            require_provable(self.trials.weight(self.base) or 0)
            self.trials.run(self.base)
            smoke = [self.base]
        for options in distinct(list(map(options_of, others))):
            point = smoke[0] | options
            if len(smoke) < MOST_SMOKE and point not in smoke and self.trials.works(point):
                smoke.append(point)
        return smoke

    def probe(self) -> dict[str, Point]:
        """Changes one dim at a time, so that each size can be told from the others."""
        first = self.smoke[0]
        probes = {key: first | {key: 2 * first[key]} for key in self.wholes}
        for key, values in self.ranges.items():
            probes[key] = first | {key: first[key] + values.step * max(130 // values.step, 1)}
        for point in [*probes.values(), *self.listed]:
            self.trials.measure(point)
        return probes

    def may_vary(self, key: str) -> bool:
        values, bottom = self.ranges[key], {key: one[0] for key, one in self.ranges.items()}
        corners = [self.top() | {key: values[0]}, self.base | bottom | {key: values[-1]}]
        return len(values) > 1 and all(map(self.trials.works, corners))
