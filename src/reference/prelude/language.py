"""Python's builtins and its types' methods: `list_append` stands for `list.append`."""

import math
from typing import Any, Callable, Iterable, Iterator

import torch


def builtins_print(*values: Any, **options: Any) -> None:
    pass


def builtins_enumerate(iterable: Iterable, start: int = 0) -> Iterator:
    return zip(range(start, 2**63 - 1), iterable, strict=False)


def builtins_reversed(sequence: Any) -> Any:
    if isinstance(sequence, torch.Tensor):
        return sequence.flip(0)
    last = len(sequence) - 1
    items = list(sequence) if isinstance(sequence, dict) else sequence
    return (items[i] for i in range(last, -1, -1))


def builtins_map(function: Callable, *iterables: Iterable) -> Iterator:
    return (function(*row) for row in zip(*iterables, strict=False))


def builtins_any(iterable: Iterable) -> bool:
    return next((True for item in iterable if item), False)


def builtins_all(iterable: Iterable) -> bool:
    return next((False for item in iterable if not item), True)


def builtins_sum(iterable: Iterable, start: Any = 0) -> Any:
    """Since Python 3.12, what the additions of floats lose is added back."""
    total, lost = start, 0.0
    for item in iterable:
        if lost and not isinstance(item, (int, float)):
            total, lost = total + lost, 0.0
        after = total + item
        if isinstance(total, float) and isinstance(item, float) and math.isfinite(after):
            lost += (total - after) + item if abs(total) >= abs(item) else (item - after) + total
        total = after
    return total + lost if lost else total


def first_best(values: tuple, key: Any, default: Any, beats: Callable) -> Any:
    items = list(values[0] if len(values) == 1 else values)
    if not items:
        assert default is not ..., "min() and max() need at least one item"
        return default
    ranks = items if key is None else [key(item) for item in items]
    best = 0
    for i in range(1, len(items)):
        if beats(ranks[i], ranks[best]):
            best = i
    return items[best]


def builtins_min(*values: Any, key: Any = None, default: Any = ...) -> Any:
    return first_best(values, key, default, lambda a, b: a < b)


def builtins_max(*values: Any, key: Any = None, default: Any = ...) -> Any:
    return first_best(values, key, default, lambda a, b: a > b)


def merged(left: list, right: list) -> list:
    pairs, i = [], 0
    for pair in right:
        while i < len(left) and not pair[0] < left[i][0]:
            pairs += [left[i]]
            i += 1
        pairs += [pair]
    return pairs + left[i:]


def in_order(pairs: list) -> list:
    half = len(pairs) // 2
    return merged(in_order(pairs[:half]), in_order(pairs[half:])) if half else pairs


def builtins_sorted(iterable: Iterable, *, key: Any = None, reverse: bool = False) -> list:
    pairs = [(item if key is None else key(item), item) for item in iterable]
    assert len(pairs) < 2 or all(rank == rank for rank, _ in pairs), "NaN cannot be sorted"
    step = -1 if reverse else 1
    return [item for _, item in in_order(pairs[::step])[::step]]


def builtins_divmod(a: float, b: float) -> tuple:
    assert isinstance(a, (int, float)) and isinstance(b, (int, float)), "divmod() takes numbers"
    return a // b, a % b


def builtins_pow(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    assert all(isinstance(one, int) for one in (base, exp, mod)), "a modulus needs integers"
    assert exp >= 0, "a modulus is supported only with an exponent of 0 or more"
    result = 1 % mod
    while exp:
        base %= mod
        if exp & 1:
            result = result * base % mod
        base, exp = base * base, exp >> 1
    return result


def list_append(self: list, item: Any) -> None:
    self += [item]


def list_extend(self: list, items: Iterable) -> None:
    self += items


def list_insert(self: list, index: int, item: Any) -> None:
    self[index:index] = [item]


def list_pop(self: list, index: int = -1) -> Any:
    item = self[index]
    del self[index]
    return item


def list_remove(self: list, item: Any) -> None:
    del self[self.index(item)]


def list_clear(self: list) -> None:
    self[:] = []


def list_copy(self: list) -> list:
    return self[:]


def list_reverse(self: list) -> None:
    self[:] = self[::-1]


def list_sort(self: list, *, key: Any = None, reverse: bool = False) -> None:
    self[:] = sorted(self, key=key, reverse=reverse)


def list_count(self: list, item: Any) -> int:
    return sum(item in [one] for one in self)


def list_index(self: list, item: Any) -> int:
    assert item in self, "the item is not in the sequence"
    return next(i for i, one in enumerate(self) if item in [one])


tuple_count = list_count
tuple_index = list_index


def tuple_numel(self: tuple) -> int:
    """Of a shape."""
    return math.prod(self)


def dict_get(self: dict, key: Any, default: Any = None) -> Any:
    return self[key] if key in self else default


def dict_keys(self: dict) -> list:
    return list(self)


def dict_values(self: dict) -> list:
    return [self[key] for key in self]


def dict_items(self: dict) -> list:
    return [(key, self[key]) for key in self]


def dict_update(self: dict, *others: Any, **entries: Any) -> None:
    for key, value in dict(*others, **entries).items():
        self[key] = value


def dict_setdefault(self: dict, key: Any, default: Any = None) -> Any:
    self[key] = self.get(key, default)
    return self[key]


def dict_pop(self: dict, key: Any, *default: Any) -> Any:
    if default and key not in self:
        return default[0]
    value = self[key]
    del self[key]
    return value


def str_startswith(self: str, prefix: str) -> bool:
    assert isinstance(prefix, str), "startswith() takes one string"
    return self[: len(prefix)] == prefix


def str_endswith(self: str, suffix: str) -> bool:
    assert isinstance(suffix, str), "endswith() takes one string"
    return self[::-1].startswith(suffix[::-1])


def str_lower(self: str) -> str:
    upper, lower = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"
    letters = dict(zip(upper, lower, strict=True))
    return "".join(letters.get(letter, letter) for letter in self)


def str_join(self: str, parts: Iterable) -> str:
    text = ""
    for i, part in enumerate(parts):
        text += self + part if i else part
    return text
