"""The calls that a candidate's host code gets, as config.yaml writes them."""

import json
from dataclasses import dataclass
from typing import Any

import torch

from .statements import Number


class Unwritable(Exception):
    """The task can do without the call."""


@dataclass(frozen=True)
class Origin:
    """Stands for a tensor, as `Input.origin` does."""

    place: int | str


class HostCall:
    """A text with `{}` for each of the numbers, or else the cause of there being none."""

    def __init__(self, names: dict[int | str, str], cause: str = "") -> None:
        self.names = names  # Of the inputs, by origin.
        self.numbers: list[Number] = []
        self.template = ""
        self.cause = cause

    def write(self, function: str, args: Any, kwargs: dict[str, Any]) -> "HostCall":
        try:
            texts = [self.text(value, f"argument{i + 1}") for i, value in enumerate(args)]
            texts += [f"{name}={self.text(value, name)}" for name, value in kwargs.items()]
            self.template = f"{function}({', '.join(texts)})"
        except Unwritable as error:
            self.cause = str(error)
        return self

    def text(self, value: Any, hint: str) -> str:
        if isinstance(value, Origin):
            return self.names[value.place]
        if value is None or isinstance(value, bool | torch.dtype):
            return str(value)
        if isinstance(value, int | float):
            self.numbers.append(Number(float(value) if isinstance(value, float) else value, hint))
            return "{}"
        if isinstance(value, str):
            quoted = repr(value) if value.isprintable() else json.dumps(value)
            return quoted.replace("{", "{{").replace("}", "}}")
        if isinstance(value, list | tuple):
            items = ", ".join(self.text(item, hint) for item in value)
            return (
                f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
            )
        if type(value) is dict and all(isinstance(key, str) for key in value):
            pairs = (
                f"{self.text(key, key)}: {self.text(item, key)}" for key, item in value.items()
            )
            return "{{" + ", ".join(pairs) + "}}"
        raise Unwritable(f"a call cannot hold a value of type {type(value).__name__}")
