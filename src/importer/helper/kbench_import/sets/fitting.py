"""Finds the expression of the dims that gives a size in every sample."""

import itertools
import operator
from collections.abc import Callable, Iterator
from typing import Any

from ..names import Names
from .plan import Point
from .trials import Sample, Trials, is_whole, lazily_made

CONSTANTS = (1, 2, 3, 4, 8, 16, 32, 64, 128)
LONGEST_TEXT = 120
MOST_NOTED = 200
FORMS: dict[str, Callable[[int, int], int]] = {
    "{0} * {1}": operator.mul,
    "{0} + {1}": operator.add,
    "{0} - {1}": operator.sub,
    "{0} // {1}": operator.floordiv,
    "({0} + {1} - 1) // {1}": lambda a, b: (a + b - 1) // b,
    "{0} - {1} + 1": lambda a, b: a - b + 1,
}

Size = Callable[[Sample], int | None]  # None where a sample does not tell.


def grouped(text: str) -> str:
    return f"({text})" if " " in text else text


def in_config(text: str) -> str:
    return text.replace("//", "/")


class Noted(int):
    """A dim that notes the arithmetic that the source does with it."""

    text: str
    notes: dict[str, None]

    @staticmethod
    def of(value: int, text: str, notes: dict[str, None]) -> "Noted":
        noted = Noted(value)
        noted.text, noted.notes = text, notes
        return noted


def noting(apply: Callable[[Any, Any], Any], symbol: str, is_reflected: bool) -> Any:
    def method(self: Noted, other: Any) -> Any:
        if not is_whole(other):
            return NotImplemented
        left, right = (other, self) if is_reflected else (self, other)
        value = apply(int(left), int(right))
        first, second = (getattr(one, "text", str(one)) for one in (left, right))
        text = f"{first if symbol in '+-' else grouped(first)} {symbol} {grouped(second)}"
        # A config divides negative numbers as C does.
        if min(left, right) < 0 or len(text) > LONGEST_TEXT or len(self.notes) > MOST_NOTED:
            return value
        self.notes[text] = None
        return Noted.of(value, text, self.notes)

    return method


for method_name, method_symbol in {"add": "+", "sub": "-", "mul": "*", "floordiv": "//"}.items():
    for prefix in ("", "r"):
        method = noting(getattr(operator, method_name), method_symbol, bool(prefix))
        setattr(Noted, f"__{prefix}{method_name}__", method)


class Fitter:
    def __init__(self, trials: Trials, point: Point, names: Names) -> None:
        self.samples, self.names = list(trials.samples.values()), names
        self.dims = [key for key, value in point.items() if is_whole(value)]
        notes: dict[str, None] = {}
        noted = point | {key: Noted.of(point[key], key, notes) for key in self.dims}
        lazily_made(trials.problem, trials.dims.arguments(noted))
        self.noted = sorted(notes, key=len)
        self.found: list[str] = []
        self.given: dict[str, Size] = {}  # Dims that follow no formula, so each case gives them.
        self.known: dict[str, list[Any]] = {}

    def values(self, text: str) -> list[Any]:
        if text not in self.known:
            code, self.known[text] = compile(text, "a size", "eval"), []
            for sample in self.samples:
                given = {name: size(sample) for name, size in self.given.items()}
                try:
                    self.known[text].append(eval(code, {}, sample.point | given))
                except (ZeroDivisionError, TypeError):
                    self.known[text].append(None)
        return self.known[text]

    def candidates(self, wanted: dict[int, int]) -> Iterator[str]:
        constant = str(next(iter(wanted.values())))
        for text in [*self.dims, *self.given, *self.found, constant, *self.noted]:
            if all(self.values(text)[i] == size for i, size in wanted.items()):
                yield text
        atoms = list(dict.fromkeys([*self.dims, *self.found, *map(str, CONSTANTS)]))
        for (form, apply), a, b in itertools.product(FORMS.items(), atoms, atoms):
            left, right = self.values(a), self.values(b)
            if all(left[i] and right[i] and apply(left[i], right[i]) == wanted[i] for i in wanted):
                yield form.format(grouped(a), grouped(b))

    def fit(self, size: Size) -> str | None:
        """As Python."""
        sizes = enumerate(map(size, self.samples))
        wanted = {i: value for i, value in sizes if value is not None}
        text = next(self.candidates(wanted), None) if wanted else "1"
        if text is not None and not text.isdigit() and text not in self.found:
            self.found.append(text)
        return text

    def fit_or_give(self, size: Size, name: str) -> str:
        if (text := self.fit(size)) is None:
            text = self.names.take(name)
            self.given[text] = size
            self.found.append(text)
        return text
