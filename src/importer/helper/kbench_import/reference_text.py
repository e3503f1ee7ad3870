"""Writes reference.py."""

import re
from pathlib import Path

from .dims import Dims
from .formulas import grouped
from .tracing import Program

LINE_LENGTH = 100


def number_texts(program: Program, dims: Dims) -> list[str]:
    def text(index: int) -> str:
        number = program.numbers[index]
        found = dims.number(lambda one: one.numbers[index].value, number.hint).replace("/", "//")
        return grouped(found) if number.is_operand else found

    return [text(index) for index in range(len(program.numbers))]


def signature(program: Program, dims: Dims, numbers: list[str]) -> str:
    used = set(re.findall(r"\w+", " ".join(numbers)))
    parameters = [f"{one.name}: torch.Tensor" for one in program.inputs]
    for name, value in dims.values(dims.original).items():
        if name in used:
            parameters.append(f"{name}: {type(value).__name__}")
    returned = ", ".join("torch.Tensor" for _ in program.outputs)
    returned = returned if len(program.outputs) == 1 else f"tuple[{returned}]"
    line = f"def forward({', '.join(parameters)}) -> {returned}:"
    if len(line) <= LINE_LENGTH:
        return line
    return "\n".join(["def forward(", *(f"    {one}," for one in parameters), f") -> {returned}:"])


def attention_functions() -> str:
    text = Path(__file__).with_name("attention_functions.py").read_text()
    return text[text.index("def ") :] + "\n\n"


def reference_text(program: Program, dims: Dims, origin: str) -> str:
    numbers = number_texts(program, dims)
    body = "".join(f"    {line}\n" for line in program.lines).format(*numbers)
    header = [f"# {origin}", ""]
    functions = attention_functions() if "attend" in program.operators else ""
    header += ["import math", ""] if re.search(r"\bmath\.", body) else []
    header += ["from typing import Any", ""] if functions else []
    header += ["import torch"]
    header += ["import torch.nn.functional as F"] if re.search(r"\bF\.", body) else []
    header += ["", "aten = torch.ops.aten"] if re.search(r"\baten\.", functions + body) else []
    return "\n".join([*header, "", "", functions + signature(program, dims, numbers), body])
