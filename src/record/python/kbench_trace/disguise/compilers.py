"""PyTorch's compilers do not run: what they are given is traced as it is written."""

import importlib
import sys
from types import ModuleType, SimpleNamespace
from typing import Any

import torch

DYNAMO = "torch._dynamo"


def unchanged(function: Any = None, *_args: Any, **_kwargs: Any) -> Any:
    """A decorator that does nothing, with or without arguments of its own."""
    return function if callable(function) else unchanged


class Settings(SimpleNamespace):
    def __getattr__(self, name: str) -> "Settings":
        return Settings()


class LazyDynamo(ModuleType):
    """Meta kernels import it only to switch it off, which would take most of a second."""

    config = Settings()
    disable = allow_in_graph = optimize = reset = staticmethod(unchanged)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__path__":
            raise AttributeError(name)
        if sys.modules.get(DYNAMO) is self:
            del sys.modules[DYNAMO], vars(torch)["_dynamo"]
        return getattr(importlib.import_module(DYNAMO), name)


def switch_off_compilers() -> None:
    if DYNAMO not in sys.modules:
        sys.modules[DYNAMO] = vars(torch)["_dynamo"] = LazyDynamo(DYNAMO)
    decorators: list[tuple[Any, str]] = [
        (torch, "compile"),
        (torch.nn.Module, "compile"),
        *((torch.jit, name) for name in ("script", "trace", "freeze")),
        *((torch.library, name) for name in ("register_fake", "impl_abstract")),
    ]
    for owner, name in decorators:
        setattr(owner, name, unchanged)
