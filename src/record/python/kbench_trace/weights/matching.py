"""Pairs a module's weights with the task's. docs/internals/host-code.md gives the rule."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from .origins import Origin

STATISTICS = {"mean": 0, "var": 1}  # A word of the name, and the value that it starts with.


@dataclass(eq=False)
class Weight:
    name: str
    input: int
    shape: tuple[int, ...]
    level: int | None = None  # What a normalising layer starts it with.

    @property
    def statistic(self) -> str | None:
        return statistic_in([self.name]) if "running_" in self.name else None


def statistic_in(names: list[str]) -> str | None:
    return next((w for w in STATISTICS for name in names if w in name.rpartition(".")[2]), None)


def note_levels(weights: list[Weight]) -> None:
    shapes = {weight.name: weight.shape for weight in weights}
    for weight in weights:
        layer, _, leaf = weight.name.rpartition(".")
        if weight.statistic:
            weight.level = STATISTICS[weight.statistic]
        elif layer and leaf in ("weight", "bias"):
            if shapes.get(f"{layer}.weight") == shapes.get(f"{layer}.bias"):
                weight.level = int(leaf == "weight")


def is_telling(name: str) -> bool:
    """`bias` and `layers.2.bias` may well mean something else in another module."""
    return "." in name and not any(part.isdigit() for part in name.split("."))


def takes_a_turn(origin: Origin) -> bool:
    return origin.is_drawn or origin.holder == "parameter"


def contradicts(weight: Weight, origin: Origin) -> bool:
    return weight.level is not None and origin.level == 1 - weight.level


class Group:
    """The unmatched weights and origins of one size, each in order of creation."""

    def __init__(self) -> None:
        self.weights: list[Weight] = []
        self.origins: list[Origin] = []

    def pair(self, fits: Callable[[Weight, Origin], object]) -> None:
        for weight in list(self.weights):
            if origin := next((one for one in self.origins if fits(weight, one)), None):
                origin.input = weight.input
                self.weights.remove(weight)
                self.origins.remove(origin)

    def pairs_in_order(self) -> dict[Weight, Origin]:
        """Empty unless they correspond one for one."""
        weights = [weight for weight in self.weights if not weight.statistic]
        origins = [origin for origin in self.origins if takes_a_turn(origin)]
        pairs = dict(zip(weights, origins, strict=True)) if len(weights) == len(origins) else {}
        levels = {origin.level for origin in origins}
        astray = any(
            weight.level != origin.level and weight.level in levels - {None}
            for weight, origin in pairs.items()
        )
        return {} if astray else pairs

    def match_names(self) -> None:
        names = {name for origin in self.origins for name in origin.names}
        if any(weight.name not in names for weight in self.weights) and self.pairs_in_order():
            self.pair(
                lambda weight, origin: (
                    weight.name in origin.names and (is_telling(weight.name) or not origin.is_drawn)
                )
            )
        else:
            self.pair(lambda weight, origin: weight.name in origin.names)

    def match_order(self) -> None:
        self.pair(
            lambda weight, origin: (
                weight.statistic and weight.statistic == statistic_in(origin.names)
            )
        )
        in_order = self.pairs_in_order()
        self.pair(lambda weight, origin: in_order.get(weight) is origin)
        for holder in ("parameter", "buffer"):
            self.pair_levels(holder)
        if len(self.origins) > len(self.weights):
            self.pair(lambda weight, origin: weight.level is None and origin.is_drawn)
        for is_normalising in (False, True):
            self.pair_rest(is_normalising)

    def pair_levels(self, holder: str) -> None:
        self.pair(
            lambda weight, origin: (
                weight.level is not None and (origin.holder, origin.level) == (holder, weight.level)
            )
        )

    def pair_rest(self, is_normalising: bool) -> None:
        self.pair(
            lambda weight, origin: (
                (weight.level is not None) == is_normalising
                and takes_a_turn(origin)
                and not contradicts(weight, origin)
            )
        )


def groups_by(
    size_of: Callable[[tuple[int, ...]], Hashable], weights: list[Weight], origins: list[Origin]
) -> list[Group]:
    groups: defaultdict[Hashable, Group] = defaultdict(Group)
    taken = {origin.input for origin in origins}
    for weight in weights:
        if weight.input not in taken:
            groups[size_of(weight.shape)].weights.append(weight)
    for origin in origins:
        if origin.input is None:
            groups[size_of(origin.view.shape)].origins.append(origin)
    return list(groups.values())


def squeezed(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(length for length in shape if length != 1)


def match(weights: list[Weight], origins: list[Origin], by_name_only: bool) -> None:
    """Sets `input` in those of `origins`, the ones still in use, that have a match."""
    note_levels(weights)
    origins = sorted(origins, key=lambda origin: origin.order)
    for group in groups_by(math.prod, weights, origins):
        if by_name_only:
            group.pair(lambda weight, origin: weight.name in origin.names)
        else:
            group.match_names()
    if not by_name_only:
        in_use = set(origins)
        turns = [one for one in origins if one.parent not in in_use or one.input is not None]
        for size_of in (squeezed, math.prod):
            for group in groups_by(size_of, weights, turns):
                group.match_order()
    for origin in origins:  # A parameter that is a copy of another is the same weight.
        if origin.is_copy and (parent := origin.parent):
            if origin.input is None and origin.holder == "parameter":
                origin.input = parent.input
            elif parent.input is None and parent in origins:
                parent.input = origin.input
