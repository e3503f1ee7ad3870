"""The whole numbers of a problem that might be sizes, and the problem with some of them changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import torch

from .distributions import TensorSpec
from .source import Arguments, Source
from .widths import Width

Axis = tuple[int, int]  # An argument of the case, and an axis of it.
GlobalSlot = tuple[str, int | None]  # A global's name, and an index if it is a list.
AXIS_NAMES = {1: "N", 2: "BD", 3: "BTD", 4: "BCHW", 5: "BCDHW"}


@dataclass(frozen=True)
class Variable:
    """A whole number of the problem that the importer can change."""

    name: str
    value: int
    in_cases: tuple[int, ...]  # Its value in each case that has the usual ranks.
    global_slots: tuple[GlobalSlot, ...] = ()
    axes: tuple[Axis, ...] = ()  # What it sets, or what follows its globals.
    init_leaves: tuple[int, ...] = ()  # Likewise, of the constructor's arguments.
    parts: tuple["Variable", ...] = ()  # If it stands for several that must be equal.
    width: Width | None = None  # If it is of a checkpoint's configuration.

    @property
    def is_batch(self) -> bool:
        return bool(self.axes) and self.axes[0][1] == 0 and not self.init_leaves

    def joined(self, others: list["Variable"]) -> "Variable":
        parts = (self, *others)
        axes = tuple(sorted(axis for part in parts for axis in part.axes))
        leaves = tuple(leaf for part in parts for leaf in part.init_leaves)
        return Variable(self.name, self.value, self.in_cases, (), axes, leaves, parts)


Point = dict[Variable, int]  # What is left out has its own value.


def sizes_of(case: Arguments) -> dict[Axis, int]:
    specs = {i: leaf for i, leaf in enumerate(case.leaves) if isinstance(leaf, TensorSpec)}
    return {(i, axis): size for i, spec in specs.items() for axis, size in enumerate(spec.shape)}


def is_size(value: Any) -> bool:
    return type(value) is int and value > 1


class Problem:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.cases = source.cases()
        elements = [
            sum(leaf.numel for leaf in case.leaves if isinstance(leaf, TensorSpec))
            for case in self.cases
        ]
        self.largest = elements.index(max(elements))
        self.init_arguments = source.init_arguments()
        self.sizes = sizes_of(self.cases[self.largest])
        self.usual_cases = [
            i for i, case in enumerate(self.cases) if sizes_of(case).keys() == self.sizes.keys()
        ]
        self.sizes_in_cases = {
            axis: tuple(sizes_of(self.cases[i])[axis] for i in self.usual_cases)
            for axis in self.sizes
        }

    def find_variables(self) -> list[Variable]:
        """Those of the inputs first, in the order of their axes."""
        variables = [var for slots in self.global_slots() if (var := self.global_var(slots))]
        moved = {axis for var in variables for axis in var.axes}
        groups: dict[tuple[tuple[int, ...], bool], list[Axis]] = {}
        for axis, sizes in self.sizes_in_cases.items():
            if axis not in moved and max(sizes) > 1:
                groups.setdefault((sizes, axis[1] == 0), []).append(axis)
        for (sizes, _), axes in groups.items():
            leaf, place = axes[0]
            rank = len(self.cases[self.largest].leaves[leaf].shape)
            name = AXIS_NAMES[rank][place] if rank in AXIS_NAMES else f"D{place}"
            variables.append(Variable(name, self.sizes[axes[0]], sizes, axes=tuple(axes)))
        passed = {leaf for var in variables for leaf in var.init_leaves}
        for leaf, value in enumerate(self.init_arguments.leaves):
            if leaf not in passed and is_size(value):
                name, everywhere = self.init_arguments.names[leaf], (value,) * len(self.usual_cases)
                variables.append(Variable(name, value, everywhere, init_leaves=(leaf,)))
        for name, width in self.source.pretrained.widths.items() if self.source.pretrained else ():
            everywhere = (width.value,) * len(self.usual_cases)
            variables.append(Variable(name, width.value, everywhere, width=width))
        return sorted(variables, key=lambda var: (bool(var.init_leaves), not var.axes, var.axes))

    def global_slots(self) -> Iterator[tuple[GlobalSlot, ...]]:
        for name, value in list(self.source.globals.items()):
            if name not in self.source.read_by_entry_points:
                continue
            if is_size(value):
                yield ((name, None),)
            elif isinstance(value, list | tuple) and all(type(item) is int for item in value):
                # A long list is of layers, whose equal widths need only one name.
                groups: dict[int, list[GlobalSlot]] = {}
                for i, item in enumerate(value):
                    if is_size(item):
                        groups.setdefault(item if len(value) > 4 else i, []).append((name, i))
                yield from map(tuple, groups.values())

    def global_var(self, slots: tuple[GlobalSlot, ...]) -> Variable | None:
        name, index = slots[0]
        value = self.source.globals[name] if index is None else self.source.globals[name][index]
        name = name if index is None else f"{name}_{index}"
        var = Variable(name, value, (value,) * len(self.usual_cases), slots)
        try:
            with self.source.with_globals(self.globals_at({var: value * 2})):
                sizes = sizes_of(self.source.cases()[self.largest])
                pairs = zip(
                    self.source.init_arguments().leaves, self.init_arguments.leaves, strict=True
                )
                leaves = [i for i, (new, old) in enumerate(pairs) if is_size(new) and new != old]
            axes = [axis for axis, size in self.sizes.items() if sizes[axis] != size]
        except Exception:
            return None
        if any(len(set(self.sizes_in_cases[axis])) > 1 for axis in axes) or not (axes or leaves):
            return None
        return replace(var, axes=tuple(axes), init_leaves=tuple(leaves))

    def globals_at(self, point: Point) -> dict[str, Any]:
        changed: dict[str, Any] = {}
        for var, value in point.items():
            for name, index in var.global_slots:
                if index is None:
                    changed[name] = value
                else:
                    old = changed.get(name, self.source.globals[name])
                    changed[name] = type(old)([*old[:index], value, *old[index + 1 :]])
        return changed

    @contextmanager
    def at(
        self, point: Point, case_index: int | None
    ) -> Iterator[tuple[torch.nn.Module, Arguments, Arguments]]:
        """A module, the arguments that built it, and a case as it is or the largest resized."""
        if case_index is not None:
            yield (
                self.source.build(self.init_arguments),
                self.init_arguments,
                self.cases[case_index],
            )
            return
        point = {part: value for var, value in point.items() for part in var.parts or [var]}
        widths = {var.name: value for var, value in point.items() if var.width}
        with self.source.with_globals(self.globals_at(point)), self.source.with_widths(widths):
            case, init = self.source.cases()[self.largest], self.source.init_arguments()
            for var, value in point.items():
                if var.global_slots:
                    continue
                for leaf in var.init_leaves:
                    init.leaves[leaf] = value
                for leaf, axis in var.axes:
                    shape = case.leaves[leaf].shape
                    resized = (*shape[:axis], value, *shape[axis + 1 :])
                    case.leaves[leaf] = replace(case.leaves[leaf], shape=resized)
            self.keep_labels_in_range(case, init, point)
            yield self.source.build(init), init, case

    def keep_labels_in_range(self, case: Arguments, init: Arguments, point: Point) -> None:
        """A bound that equals some size in every case of the source follows that size."""
        sizes = sizes_of(case)
        for i, leaf in enumerate(case.leaves):
            drawn = leaf.distribution if isinstance(leaf, TensorSpec) else None
            if drawn is None or drawn.kind != "randint":
                continue
            bounds = tuple(self.cases[c].leaves[i].distribution.second for c in self.usual_cases)
            equal = [sizes[a] for a in sizes if a[0] != i and self.sizes_in_cases[a] == bounds]
            for new, old in zip(init.leaves, self.init_arguments.leaves, strict=True):
                if is_size(old) and {old} == set(bounds):
                    equal.append(new)
            equal += [new for var, new in point.items() if var.width and {var.value} == set(bounds)]
            if equal and max(bounds) > 2:
                case.leaves[i] = replace(leaf, distribution=replace(drawn, second=min(equal)))
