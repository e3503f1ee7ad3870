"""Recorded calls as lines of Python, with a gap for each number that a size might change."""

import inspect
from dataclasses import dataclass
from typing import Any

import torch

from .names import Names
from .recorder import Call, Value
from .refusal import Refusal

INFIX = {"add": "+", "sub": "-", "mul": "*", "div": "/", "matmul": "@"}
PLACEMENT = {"device", "layout", "pin_memory", "non_blocking"}
# Their builtins are wrapped, deprecated or take other arguments.
ONLY_IN_ATEN = {"index", "slice", "pad", "einsum", "norm", "split"}
# These are wrapped too, but take the operator's arguments.
FUNCTIONAL = {"leaky_relu", "hardtanh", "hardswish", "hardsigmoid", "silu", "mish"}
METHODS = {"reshape", "permute", "transpose", "flatten", "squeeze", "unsqueeze", "t", "chunk"}


@dataclass(frozen=True)
class Number:
    value: int | float
    hint: str  # A name for it, should it need a dim of its own.
    is_operand: bool = False


def is_builtin(owner: Any, name: str) -> bool:
    found = getattr(owner, name, None)
    return inspect.isbuiltin(found) or inspect.ismethoddescriptor(found)


class Statements:
    def __init__(self, names: Names, known: dict[Value, str], spelt: dict[Any, str]) -> None:
        self.names = names
        self.variables = dict(known)
        self.spelt = spelt  # Constants that are written otherwise.
        self.lines: list[str] = []
        self.numbers: list[Number] = []

    def add(self, call: Call) -> None:
        stem = {"getitem": "part", "literal": "constant"}.get(call.name, call.name)
        targets = [self.names.take(stem) for _ in call.results]
        text = self.expression(call, targets[0] if targets else stem)
        self.variables.update(zip(call.results, targets, strict=True))
        if call.unpacks and len(targets) == 1:
            text += "[0]"
        self.lines.append(f"{', '.join(targets)} = {text}" if targets else text)

    def text(self, value: Any, hint: str, is_operand: bool = False) -> str:
        if isinstance(value, Value):
            return self.variables[value]
        if isinstance(value, list | tuple):
            return "[" + ", ".join(self.text(item, hint) for item in value) + "]"
        if isinstance(value, slice):
            ends = [value.start, value.stop] + ([] if value.step is None else [value.step])
            return ":".join("" if end is None else self.text(end, hint) for end in ends)
        if isinstance(value, str):
            return '"' + repr(value)[1:-1].replace("{", "{{").replace("}", "}}") + '"'
        if isinstance(value, bool | torch.dtype | torch.memory_format) or value is None:
            return self.spelt.get(value, str(value))
        if isinstance(value, int | float):
            self.numbers.append(Number(value, hint, is_operand))
            return "{}"
        if value is Ellipsis:
            return "..."
        raise Refusal("unsupported", f"a reference cannot hold the argument {value!r}")

    def expression(self, call: Call, hint: str) -> str:
        given, name = call.arguments, call.name
        if name == "literal":
            data, dtype = self.text(given["data"], hint), self.text(given["dtype"], hint)
            return f"torch.tensor({data}, dtype={dtype})"
        if name == "getitem":
            index = ", ".join(self.text(item, f"{hint}_index") for item in given["index"])
            return f"{self.variables[given['self']]}[{index}]"
        if name in ("to", "_to_copy"):
            dtype = self.text(call.results[0].tensor.dtype, hint)
            return f"{self.variables[given['self']]}.to({dtype})"
        if name in INFIX and list(given) == ["self", "other"] and isinstance(given["self"], Value):
            other = self.text(given["other"], f"{hint}_operand", is_operand=True)
            return f"{self.variables[given['self']]} {INFIX[name]} {other}"
        if name in ("numpy_T", "mT"):
            rank = call.results[0].tensor.dim()
            method = "transpose(-2, -1)" if name == "mT" else f"permute({[*range(rank)][::-1]})"
            return f"{self.variables[given['self']]}.{method}"
        # Strides may differ between devices, and where a view is possible this is one.
        name = "reshape" if name in ("view", "_unsafe_view") and "size" in given else name
        if call.operator.namespace == "kbench":
            return f"{name}({', '.join(self.argument_texts(call, hint))})"
        return self.function_call(name, self.argument_texts(call, hint), "self" in given)

    def argument_texts(self, call: Call, hint: str) -> list[str]:
        texts, by_keyword = [], False
        for argument in call.operator._schema.arguments:
            value, optional = call.arguments.get(argument.name), argument.has_default_value()
            left_out = argument.name not in call.arguments or argument.name in PLACEMENT
            if argument.name == "reduction":  # Python's default for it is not the operator's.
                value = argument.default_value if left_out else value
            elif left_out or (optional and is_default(value, argument.default_value)):
                by_keyword = True
                continue
            text = self.text(value, f"{hint}_{argument.name}")
            by_keyword |= argument.kwarg_only or (optional and not isinstance(value, Value))
            texts.append(f"{argument.name}={text}" if by_keyword else text)
        return texts

    def function_call(self, name: str, texts: list[str], has_self: bool) -> str:
        is_method = has_self and is_builtin(torch.Tensor, name) and texts[0].isidentifier()
        if name in ONLY_IN_ATEN:
            owner = "aten"
        elif is_builtin(torch, name) and not (is_method and name in METHODS):
            owner = "torch"
        elif is_method:
            owner, texts = texts[0], texts[1:]
        else:
            owner = "F" if name in FUNCTIONAL or is_builtin(torch.nn.functional, name) else "aten"
        return f"{owner}.{name}({', '.join(texts)})"


def is_default(value: Any, default: Any) -> bool:
    return type(value) is type(default) and bool(value == default)
