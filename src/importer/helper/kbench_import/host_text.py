"""Writes what config.yaml tells host code: `call` and `module`."""

import json
import re

from .dims import Dims
from .host_calls import Unwritable
from .tracing import Program


def scalar(text: str) -> str:
    """Quoted only where YAML might read something else."""
    is_plain = re.fullmatch(r"[A-Za-z_][\w .,()\[\]=+*/'-]*", text, re.ASCII)
    return text if is_plain and text.lower() != "null" else json.dumps(text, ensure_ascii=False)


def call_text(dims: Dims, key: str) -> str:
    call = dims.original.program.host_calls[key]
    for other in (call, *(sample.program.host_calls[key] for sample in dims.samples)):
        if other.cause or other.template != call.template:
            raise Unwritable(other.cause or "its arguments differ in kind from case to case")

    def number(index: int) -> str:
        return dims.number(
            lambda one: one.host_calls[key].numbers[index].value, call.numbers[index].hint
        )

    return scalar(call.template.format(*map(number, range(len(call.numbers)))))


def module_lines(program: Program, dims: Dims, train: bool) -> list[str]:
    lines = ["module:", *(f"  {key}: {call_text(dims, key)}" for key in ("init", "forward"))]
    lines += ["  train: true"] if train else []
    weights = sorted((one for one in program.inputs if one.is_state), key=lambda one: one.created)
    lines += ["  weights:"] if weights else []
    return lines + [f"    {scalar(str(one.origin))}: {scalar(one.name)}" for one in weights]


def host_lines(program: Program, dims: Dims, train: bool, warnings: list[str]) -> list[str]:
    lines = []
    try:
        lines += [f"call: {call_text(dims, 'call')}"] if "call" in program.host_calls else []
    except Unwritable as error:
        warnings.append(f"the functional form gives no `call`, so use --call: {error}")
    try:
        lines += module_lines(program, dims, train)
    except Unwritable as error:
        warnings.append(f"there is no `module`, so a ModelNew is built with no arguments: {error}")
    return lines
