"""A problem that has an input generator and a list of its arguments."""

import ast
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..refusal import Refusal
from .carried_text import CarriedText
from .host import Path

Arguments = dict[str, Any]


@dataclass
class Check:
    """How the source judges a result."""

    tolerances: list[dict[str, float]] = field(default_factory=list)  # For each output, or none.
    lines: list[str] = field(default_factory=list)  # Of an observe(), on `made` and `result`.
    warnings: list[str] = field(default_factory=list)


class Generated(ABC):
    description: str
    origin: str
    benchmarks: list[Arguments]
    tests: list[Arguments]

    @abstractmethod
    def generate(self, arguments: Arguments) -> Any:
        """Draws from PyTorch's own generator, as generator_lines() do."""

    @abstractmethod
    def compute(self, arguments: Arguments, made: Any) -> Any: ...

    @abstractmethod
    def generator_lines(self, arguments: dict[str, str]) -> list[str]:
        """Code that assigns to `made`."""

    @abstractmethod
    def computation(self, arguments: dict[str, str], made: str) -> str: ...

    @abstractmethod
    def carried_text(self, has_own_check: bool) -> CarriedText: ...

    @abstractmethod
    def output_names(self) -> list[str]:
        """By position, as far as the code tells."""

    def input_names(self) -> list[str]:
        return []

    def check(self, cases: list[Arguments]) -> Check:
        return Check()


def with_defaults(function: Callable[..., Any], cases: list[Any]) -> list[Arguments]:
    """So that all have the same keys, in the function's order."""
    if not all(isinstance(case, dict) for case in cases):
        raise Refusal("bad_inputs", "a case is not a map of arguments")
    signature = inspect.signature(function)
    given = {key: None for case in cases for key in case}
    keys = [key for key in signature.parameters if key in given]
    whole = []
    for case in cases:
        try:
            bound = signature.bind(**case)
        except TypeError as error:
            cause = f"the case {case} does not fit {function.__name__}(): {error}"
            raise Refusal("bad_inputs", cause) from None
        bound.apply_defaults()
        whole.append({key: bound.arguments[key] for key in keys} | case)
    return whole


def call_text(function: str, arguments: dict[str, str]) -> str:
    return f"{function}({', '.join(f'{key}={text}' for key, text in arguments.items())})"


def function_in(tree: ast.AST, name: str) -> ast.AST:
    found = (one for one in ast.walk(tree) if isinstance(one, ast.FunctionDef) and one.name == name)
    return next(found, ast.Pass())


def names_of_items(node: ast.expr | None) -> list[str]:
    """`q` for `q.to(dtype)`, and nothing for what a package or a function gives."""
    names = []
    for item in node.elts if isinstance(node, ast.Tuple | ast.List) else [node]:
        while isinstance(item, ast.Call | ast.Attribute):
            if isinstance(item, ast.Call) and isinstance(item.func, ast.Name):
                break
            item = item.func if isinstance(item, ast.Call) else item.value
        is_own = isinstance(item, ast.Name) and item.id not in ("torch", "F", "self", "_")
        names.append(item.id if is_own and isinstance(item, ast.Name) else "")
    return names


def returned_names(function: ast.AST) -> list[str]:
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    return names_of_items(max(returns, key=lambda node: node.lineno).value) if returns else []


def name_at(path: Path, by_position: list[str], otherwise: str) -> str:
    """A dict's key, or else what the code calls that position."""
    if keys := [key for key in path if isinstance(key, str)]:
        return keys[-1]
    position = path[0] if path else 0
    known = by_position[position] if position < len(by_position) else ""
    return "_".join([known or otherwise, *map(str, path[1 if known else 0 :])])
