"""Usage: SEED COUNT. Prints a line of JSON for each program: its source, and its result if any."""

import ast
import json
import random
import re
import sys
import textwrap
import warnings
from collections.abc import Iterator
from typing import Any

import torch

from .grammar import BRANCHES, LEAVES

# forward() returns the types and values of all its variables as one list of numbers.
FRAME = """\
import math
import torch
LIMIT = 2
EARLY = LIMIT
LIMIT = LIMIT ** 3
DTYPES = [torch.bool, torch.uint8, torch.int32, torch.long, torch.half, torch.float, torch.double]
def encoded(v):
  if isinstance(v, torch.Tensor):
    return [1, DTYPES.index(v.dtype), v.ndim, *v.shape, *v.double().flatten().tolist()]
  if isinstance(v, (list, tuple)):
    return [2 + isinstance(v, list), len(v)] + [e for item in v for e in encoded(item)]
  if isinstance(v, int):
    return [4 + isinstance(v, bool), float(v >> 48), v & 0xFFFFFFFFFFFF]
  return [6] if v is None else [7, v, math.copysign(1, v) if v == 0 else 0]
def forward(x):
  i, j, r, w, a, p = 1, -3, 0.75, None, [2, -1, 0], (1, 2)
  b, x, n, m, z, k = a, x * 1.5, torch.tensor([-7, 3, 2, 5]), x > 0, x[3] * 2, torch.tensor(1)
  g, h, u = torch.stack([x, 2 - x * x]), x.half(), n.to(torch.int32)
{}
  return torch.tensor(encoded([i, j, r, w, a, b, p, x, n, m, g]), dtype=torch.double)
"""


def filled(form: str, depth: int, chance: random.Random) -> str:
    def fill(hole: re.Match) -> str:
        name = hole[1]
        if name in LEAVES and (name not in BRANCHES or depth <= 0 or chance.random() < 0.3):
            return chance.choice(LEAVES[name])
        text = filled(chance.choice(BRANCHES[name]), depth - (name in LEAVES), chance)
        return text.replace("\n", "\n  ")

    return re.sub(r"\$([a-z]+2?)", fill, form)


class TooLarge(Exception):
    pass


def small(operand: Any) -> Any:
    if isinstance(operand, int) and abs(operand) > 200:
        raise TooLarge
    return operand


class Guards(ast.NodeTransformer):
    """Stops what would take Python hours, such as 7 ** 2 ** 62."""

    def guarded(self, operand: ast.expr) -> ast.expr:
        return ast.Call(ast.Name("small", ast.Load()), [operand], [])

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(getattr(node, "op", None), ast.Pow | ast.LShift):
            side = "right" if isinstance(node, ast.BinOp) else "value"
            setattr(node, side, self.guarded(getattr(node, side)))
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        if called in ("pow", "range", "math.comb", "math.perm"):
            node.args = [self.guarded(argument) for argument in node.args]
        if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Mult):
            node.value = self.guarded(node.value)
        return node


def result_of(code: Any) -> list[str] | None:
    names: dict[str, Any] = {"small": small}
    exec(code, names)
    try:
        return [number.hex() for number in names["forward"](torch.arange(-1.0, 3)).tolist()]
    except (TooLarge, MemoryError):
        raise
    except Exception:
        return None


def program_of(body: str) -> dict[str, Any] | None:
    source = FRAME.format(textwrap.indent(body, "  "))
    try:
        if re.search(r"\*[*=]|<<|pow\(|range\(v|comb|perm", body):
            guarded = ast.unparse(Guards().visit(ast.parse(body)))
            result_of(FRAME.format(textwrap.indent(guarded, "  ")))
        return {"body": body, "source": source, "result": result_of(source)}
    except (TooLarge, MemoryError, SyntaxError):
        return None


def programs(seed: int) -> Iterator[dict[str, Any]]:
    """Each form in turn, so that a short run has them all. Few of those that raise are kept."""
    chance = random.Random(seed)
    starts = BRANCHES["statement"] * 2
    starts += [f"w = {form}" for name in BRANCHES if name in LEAVES for form in BRANCHES[name]]
    while True:
        for start in starts:
            for _ in range(4):
                program = program_of(filled(start, chance.randrange(3), chance))
                if program and (program["result"] or chance.random() < 0.2):
                    yield program
                    break


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    for _, program in zip(range(int(sys.argv[2])), programs(int(sys.argv[1])), strict=False):
        print(json.dumps(program))
