"""The functions of math that C lacks: `math_prod` stands for `math.prod`."""

import math
from typing import Any, Iterable


def whole(n: int) -> int:
    assert isinstance(n, int), "this function of math takes integers"
    return +n


def natural(n: int) -> int:
    assert whole(n) >= 0, "this function of math takes no negative number"
    return +n


def math_prod(values: Iterable, *, start: Any = 1) -> Any:
    for value in values:
        start = start * value
    return start


def math_isnan(x: float) -> bool:
    return math.fabs(x) != math.fabs(x)


def math_isinf(x: float) -> bool:
    return math.fabs(x) == math.inf


def math_isfinite(x: float) -> bool:
    return math.fabs(x) < math.inf


def math_isclose(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    if math.isinf(a) or math.isinf(b):
        return float(a) == float(b)
    return math.fabs(float(a) - float(b)) <= max(rel_tol * max(math.fabs(a), math.fabs(b)), abs_tol)


def math_degrees(x: float) -> float:
    return float(x) * (180 / math.pi)


def math_radians(x: float) -> float:
    return float(x) * (math.pi / 180)


def math_gcd(*values: int) -> int:
    divisor = 0
    for value in values:
        rest = abs(whole(value))
        while rest:
            divisor, rest = rest, divisor % rest
    return divisor


def math_lcm(*values: int) -> int:
    multiple = 1
    for value in values:
        multiple = abs(multiple // (math.gcd(multiple, value) or 1) * value)
    return multiple


def math_isqrt(n: int) -> int:
    root = natural(n)
    while root and n // root < root:
        root = (root + n // root) // 2
    return root


def math_factorial(n: int) -> int:
    return math.prod(range(1, natural(n) + 1))


def math_perm(n: int, k: Any = None) -> int:
    count = natural(n if k is None else k)
    return math.prod(range(n, n - count, -1)) if count <= natural(n) else 0


def math_comb(n: int, k: int) -> int:
    ways = int(natural(k) <= natural(n))
    for i in range(min(k, n - k)):
        ways = ways * (n - i) // (i + 1)
    return ways
