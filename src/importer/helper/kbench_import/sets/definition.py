"""FlashInfer-Bench's form, which SOL-ExecBench shares: axes, tensors and a reference in JSON."""

import ast
import functools
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from ..refusal import Refusal
from .carried_text import Code, used_names
from .files import read_json, read_json_lines
from .plan import Point


@dataclass(frozen=True)
class Operand:
    shape: list[str]
    dtype: torch.dtype
    description: str


def require(holds: Any, cause: str) -> None:
    if not holds:
        raise Refusal("not_a_problem", cause)


def parsed(text: Any) -> ast.expr:
    try:
        return ast.parse(str(text).strip(), mode="eval").body
    except SyntaxError:
        raise Refusal("not_a_problem", f"'{text}' is not an expression") from None


class WholeDivision(ast.NodeTransformer):
    """For Python, or else for a config."""

    def __init__(self, is_python: bool) -> None:
        self.is_python = is_python

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div | ast.FloorDiv):
            node.op = ast.FloorDiv() if self.is_python else ast.Div()
        is_power = isinstance(node.op, ast.Pow)
        return ast.Call(ast.Name("pow"), [node.left, node.right], []) if is_power else node


@functools.cache
def names_in(text: str) -> set[str]:
    return used_names(parsed(text))


@functools.cache
def formula(text: str, is_python: bool) -> str:
    return ast.unparse(WholeDivision(is_python).visit(parsed(text)))


class Definition:
    def __init__(self, file: Path, companions: list[Path]) -> None:
        self.json = read_json(file)
        require(isinstance(self.json, dict), "a definition must be a map")
        for key in ("axes", "inputs", "outputs"):
            entries = self.json.get(key)
            is_map = isinstance(entries, dict) and all(
                isinstance(e, dict) for e in entries.values()
            )
            require(is_map, f"'{key}' must map each name to its description")
            for name in entries:
                require(name.isidentifier(), f"'{name}' is not a name")
        require(isinstance(self.json.get("reference"), str), "'reference' must be Python's text")
        self.name = str(self.json.get("name") or file.stem)
        self.code = Code(f"{file}/reference", self.json["reference"])
        self.code.require("run")
        self.generator: str | None = self.json.get("custom_inputs_entrypoint")
        self.constraints = [ast.unparse(parsed(one)) for one in self.json.get("constraints") or []]
        self.read_axes()
        given = self.json["inputs"]
        self.scalars = [name for name in given if given[name].get("shape") is None]
        self.inputs = {n: self.operand(n, one) for n, one in given.items() if n not in self.scalars}
        self.outputs = {n: self.operand(n, one) for n, one in self.json["outputs"].items()}
        require(self.inputs and self.outputs, "a definition needs an input tensor and an output")
        lines = [line for one in companions for line in read_json_lines(one)]
        require(all(isinstance(one, dict) for one in lines), "a workload must be a map")
        self.workloads: list[dict[str, Any]] = [line.get("workload", line) for line in lines]

    def read_axes(self) -> None:
        axes = self.json["axes"]
        self.constants: Point = {}
        self.derived: dict[str, str] = {}
        for name, axis in axes.items():
            kind = axis.get("type")
            require(kind in ("const", "var", "expr"), f"the axis {name} has no known type")
            if kind == "const":
                require(type(axis.get("value")) is int, f"the axis {name} has no whole value")
                self.constants[name] = axis["value"]
            elif kind == "expr":
                self.derived[name] = str(axis.get("expression"))
        for constraint in self.constraints:
            name, _, text = constraint.partition(" == ")
            is_open = name in axes and name not in self.constants and name not in self.derived
            if is_open and text and names_in(text) <= set(axes) - {name, *self.derived}:
                self.derived[name] = text

    def operand(self, name: str, entry: dict[str, Any]) -> Operand:
        shape = list(map(str, entry.get("shape") or []))
        for axis in shape:
            require(axis in self.json["axes"] or axis.isdigit(), f"{name} has no axis '{axis}'")
        dtype = getattr(torch, str(entry.get("dtype")), None)
        if not isinstance(dtype, torch.dtype):
            raise Refusal("unsupported", f"{name} has the type {entry.get('dtype')}")
        return Operand(shape, dtype, str(entry.get("description") or ""))

    def free_axes(self) -> list[str]:
        return [name for name in self.json["axes"] if name not in self.constants | self.derived]

    def resolved(self, point: Point) -> Point:
        """With every axis."""
        axes = self.constants | point
        waiting = dict(self.derived)
        while waiting:
            ready = [name for name, text in waiting.items() if names_in(text) <= set(axes)]
            require(ready, f"the axis {next(iter(waiting))} depends on itself or on no axis")
            axes |= {name: eval(formula(waiting.pop(name), True), {}, axes) for name in ready}
        return axes

    def shape(self, operand: Operand, point: Point) -> list[int]:
        axes = self.resolved(point)
        return [int(axes.get(axis, axis)) for axis in operand.shape]

    def weight(self, point: Point) -> int:
        """The inputs' bytes."""
        return sum(math.prod(self.shape(x, point)) * x.dtype.itemsize for x in self.inputs.values())

    def broken_constraint(self, values: dict[str, Any]) -> str | None:
        """Of those that name only these axes and tensors."""
        for constraint in self.constraints:
            names = names_in(constraint) - {"len", "min", "max", "sum", "int", "all"}
            if names <= set(values) and not eval(constraint, dict(values)):
                return constraint
        return None

    def given_as(self, name: str, kind: str) -> list[dict[str, Any]]:
        """What the workloads say of an input, where they give it in that way."""
        entries = [(one.get("inputs") or {}).get(name) or {} for one in self.workloads]
        return [entry for entry in entries if entry.get("type") == kind]

    def scalar(self, name: str, workload: dict[str, Any], point: Point) -> float | None:
        """The workload's value, another's, or the default that the description states."""
        entry = self.json["inputs"][name]
        kind = float if "float" in str(entry.get("dtype")) else int
        own = (workload.get("inputs") or {}).get(name) or {}
        for given in [own, *self.given_as(name, "scalar")]:
            if isinstance(given.get("value"), int | float):
                return kind(given["value"])
        axes = self.resolved(point)
        for text in re.findall(r"1 ?/ ?sqrt\(([\w +*]+)\)", str(entry.get("description")))[::-1]:
            if names_in(text) <= set(axes):
                return float(eval(text, {}, axes)) ** -0.5
        return None
