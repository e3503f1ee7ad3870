"""An extension's host half, which the stand-in's runtime loads into this process."""

import json
from collections.abc import Callable
from types import ModuleType
from typing import Any

import torch

from ..memory import Memory, View, contiguous_view, is_on_device, note_of, untraced, view_of
from ..operators.constants import read_values
from ..recorder import Message
from ..values import decode, encode
from ..weights.origins import Origins

SCALARS = ("integer", "real", "boolean")
OPTIONS = (torch.dtype, torch.device)
MOST_DEPTH = 8  # Of objects within objects, which may well refer to each other.


class HostError(RuntimeError):
    """`details` go into `raised` if nothing catches it."""

    def __init__(self, message: str, details: Message) -> None:
        super().__init__(message)
        self.details = details


def is_passable(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(is_passable, value))
    if isinstance(value, torch.Tensor):
        return is_on_device(value)
    return value is None or isinstance(value, (int, float, str, torch.nn.Module, *OPTIONS))


def attributes_of(value: Any) -> dict[str, Any]:
    found = {name: one for name, one in vars(value).items() if not name.startswith("_")}
    if isinstance(value, torch.nn.Module):
        found |= value._parameters | value._buffers | value._modules
    return {name: one for name, one in found.items() if is_passable(one)}


class Library:
    def __init__(self, origins: Origins, number: int) -> None:
        self.origins, self.tape, self.number = origins, origins.tape, number
        self.recorder = origins.tape.recorder

    def command(self, command: str, **fields: Any) -> Message:
        entry = getattr(self.recorder.connection.runtime, f"kbench_{command}")
        message = {"command": command, "library": self.number, **fields}
        done: Message = json.loads(entry(json.dumps(message).encode()).decode(errors="replace"))
        if raised := done.get("raised"):
            raise HostError(raised.pop("message"), raised)
        return done

    def load(self, name: str, binary: str) -> ModuleType:
        module = ModuleType(name)
        scalars: dict[str, set[int]] = {}  # The parameters that are numbers in every overload.
        for function in self.command("load", name=name, binary=binary)["functions"]:
            found = {i for i, one in enumerate(function["parameters"]) if one["kind"] in SCALARS}
            scalars[function["name"]] = found & scalars.get(function["name"], found)
        for full_name, positions in scalars.items():
            namespace, _, short_name = full_name.rpartition("::")
            owner = getattr(torch.ops, namespace) if namespace else module
            setattr(owner, short_name, Function(self.caller(full_name, positions)))
        return module

    def caller(self, function: str, scalars: set[int]) -> Callable[..., Any]:
        @untraced()
        def call(*args: Any, **kwargs: Any) -> Any:
            given = [self.number_in(one) if i in scalars else one for i, one in enumerate(args)]
            views: list[View] = []
            self.encoded([given, kwargs], views.append)
            sources = self.origins.expose(views)
            place = self.recorder.place()
            values = self.encoded([given, kwargs], lambda view: self.tape.value_of(view, place))
            done = self.command("call", function=function, args=values[0], kwargs=values[1]["dict"])

            def tensor(fields: Message) -> torch.Tensor:
                view = self.tape.view_from(fields)
                view.memory.sources |= sources
                return view.without_values(on_device=True)

            return decode(done.get("value"), tensor)

        return call

    def number_in(self, value: Any) -> Any:
        """pybind11 takes a tensor of one element for a number."""
        if not isinstance(value, torch.Tensor) or value.numel() != 1:
            return value
        if note_of(value):
            value = read_values(self.origins, view_of(value), "a tensor passed as a number")
        return value.item()

    def encoded(self, value: Any, tensor: Callable[[View], Any], depth: int = 0) -> Any:
        def other(one: Any) -> Any:
            if isinstance(one, torch.Tensor):
                return tensor(self.view_for(one))
            if depth == MOST_DEPTH or not hasattr(one, "__dict__"):
                self.recorder.refuse(f"passing a {type(one).__name__} to C++")
            return self.encoded(attributes_of(one), tensor, depth + 1)

        return encode(value, other)

    def view_for(self, tensor: torch.Tensor) -> View:
        if is_on_device(tensor):
            return view_of(tensor)
        if tensor.numel():
            self.recorder.refuse("passing a tensor that is on the host to C++")
        # As `torch.empty(0)` stands for no bias.
        return contiguous_view(Memory(0, tensor.dtype), tensor.dtype, tuple(tensor.shape))


class Function:
    """Unlike a Python function, it does not become a method when a class has it."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self.call = call

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.call(*args, **kwargs)

    @property
    def default(self) -> "Function":
        """The overload, of an operator."""
        return self
