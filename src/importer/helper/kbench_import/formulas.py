"""Finds the expression of the sizes that gives a number of the program in every trace."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from .probing import Sample, Size
from .variables import Variable

DIVISORS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 32, 64)
MOST_COMBINATIONS = 500


@dataclass(frozen=True)
class Term:
    """scale * ((variable + shift) // divisor) + offset, as convolutions and pools make."""

    var: Variable
    scale: int
    shift: int
    divisor: int
    offset: int

    def at(self, sample: Sample) -> int:
        return self.scale * ((sample.value(self.var) + self.shift) // self.divisor) + self.offset

    def text(self, names: dict[Variable, str]) -> str:
        text = names[self.var]
        if self.divisor > 1:
            text = f"{grouped(plus(text, self.shift))} / {self.divisor}"
        return plus(text if self.scale == 1 else f"{self.scale} * {grouped(text)}", self.offset)


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]
    is_product: bool
    constant: int  # A factor of a product, or an addend of a sum.

    def text(self, names: dict[Variable, str]) -> str:
        texts = [term.text(names) for term in self.terms]
        if not self.is_product:
            return plus(" + ".join(texts), self.constant)
        factors = ([str(self.constant)] if self.constant != 1 else []) + texts
        return " * ".join(map(grouped, factors)) if len(factors) > 1 else factors[0]


def plus(text: str, number: int) -> str:
    return text if number == 0 else f"{text} {'+' if number > 0 else '-'} {abs(number)}"


def grouped(text: str) -> str:
    return f"({text})" if " " in text else text


def terms_through(var: Variable, points: dict[int, int]) -> Iterator[Term]:
    for divisor in DIVISORS:
        for shift in range(divisor):
            steps = sorted(((size + shift) // divisor, value) for size, value in points.items())
            (low, at_low), (high, at_high) = steps[0], steps[-1]
            if low == high or at_low == at_high or (at_high - at_low) % (high - low) != 0:
                continue
            scale = (at_high - at_low) // (high - low)
            offset = at_low - scale * low
            if all(scale * step + offset == value for step, value in steps):
                yield Term(var, scale, shift, divisor, offset)


def as_factor(term: Term) -> Term:
    common = math.gcd(term.scale, term.offset)
    return Term(term.var, term.scale // common, term.shift, term.divisor, term.offset // common)


def combine(terms: tuple[Term, ...], values: list[tuple[Sample, int]]) -> Formula | None:
    addends = tuple(Term(one.var, one.scale, one.shift, one.divisor, 0) for one in terms)
    rests = {value - sum(term.at(sample) for term in addends) for sample, value in values}
    if len(rests) == 1:
        return Formula(addends, False, rests.pop())
    factors = tuple(map(as_factor, terms))
    products = [(value, math.prod(term.at(sample) for term in factors)) for sample, value in values]
    if all(product for _, product in products):
        ratios = {Fraction(value, product) for value, product in products}
        if len(ratios) == 1 and (ratio := ratios.pop()).denominator == 1:
            return Formula(factors, True, ratio.numerator)
    return None


def sizes_behind(number: Callable[[Sample], float], sizes: list[Size]) -> list[Size]:
    return [size for size in sizes if len({number(sample) for sample in size.series}) > 1]


def fit(
    number: Callable[[Sample], int], sizes: list[Size], samples: list[Sample]
) -> Formula | None:
    """A sum or a product of one term for each size, or None."""
    options = []
    for size in sizes_behind(number, sizes):
        points = {sample.value(size.var): number(sample) for sample in size.series}
        squares = {value: math.isqrt(abs(result)) for value, result in points.items()}
        found = list(terms_through(size.var, points))
        if found:
            options.append(found)
        else:  # One size may be both the height and the width.
            options += [list(terms_through(size.var, squares))] * 2
    values = [(sample, number(sample)) for sample in samples]
    for terms in itertools.islice(itertools.product(*options), MOST_COMBINATIONS):
        if formula := combine(terms, values):
            return formula
    return None
