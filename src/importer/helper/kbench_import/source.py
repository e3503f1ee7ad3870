"""A problem's file: its module class, its cases and its constructor's arguments."""

import ast
import inspect
import itertools
import sys
import types
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import TreeSpec, tree_flatten, tree_map, tree_unflatten

from .lazy_tensors import LazyTensors, spec_of
from .pretrained import Pretrained
from .refusal import Refusal
from .training import set_training

MOST_CASES = 200
ENTRY_POINTS = ("get_inputs", "get_init_inputs")


@dataclass(frozen=True)
class Arguments:
    """A call's arguments, flattened. Among a case's, each tensor is a TensorSpec."""

    leaves: list[Any]
    names: list[str]
    structure: TreeSpec

    def unflattened(self, leaves: list[Any] | None = None) -> Any:
        """The args and the kwargs."""
        return tree_unflatten(self.leaves if leaves is None else leaves, self.structure)

    def call(self, function: Any, leaves: list[Any] | None = None) -> Any:
        args, kwargs = self.unflattened(leaves)
        return function(*args, **kwargs)


def flatten_call(method: Any, args: list[Any], kwargs: dict[str, Any]) -> Arguments:
    parameters = list(inspect.signature(method).parameters.values())[1:]
    named = [one.name for one in parameters if one.kind == one.POSITIONAL_OR_KEYWORD]
    names: list[str] = []
    for name, value in [*zip(named + ["x"] * len(args), args, strict=False), *kwargs.items()]:
        names += [name] * len(tree_flatten(value)[0])
    leaves, structure = tree_flatten((args, kwargs))
    return Arguments(leaves, names, structure)


class GpuAsHost(TorchFunctionMode):
    """For a problem that names its device."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        def on_host(value: Any) -> Any:
            named = isinstance(value, str | torch.device) and str(value).startswith("cuda")
            return torch.device("cpu") if named else value

        if func is torch.Tensor.cuda:
            return args[0]
        return func(*map(on_host, args), **tree_map(on_host, kwargs or {}))


def names_in(nodes: list[Any]) -> set[str]:
    return {name.id for node in nodes for name in ast.walk(node) if isinstance(name, ast.Name)}


def imports(tree: ast.AST, package: str) -> bool:
    modules = [node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    for node in ast.walk(tree):
        modules += [one.name for one in node.names] if isinstance(node, ast.Import) else []
    return any(name.partition(".")[0] == package for name in modules)


class Source:
    def __init__(self, file: str, train: bool, backward: bool = False) -> None:
        self.path = Path(file)
        self.train = train
        self.backward = backward
        text = self.path.read_bytes()
        if text.startswith((b"\xff\xfe", b"\xfe\xff")):
            text = text.decode("utf-16").encode()
        tree = ast.parse(text, file)
        if b"cuda" in text:
            GpuAsHost().__enter__()
        module = sys.modules["kbench_problem"] = types.ModuleType("kbench_problem")
        self.globals: dict[str, Any] = vars(module)
        self.globals["__file__"] = file
        sys.path.insert(0, str(self.path.resolve().parent))
        has_transformers = imports(tree, "transformers") and find_spec("transformers")
        self.pretrained = Pretrained(self.path.parent) if has_transformers else None
        torch.manual_seed(0)
        with LazyTensors():
            exec(compile(tree, file, "exec"), self.globals)
        if not callable(self.globals.get("get_inputs")):
            raise Refusal("not_a_problem", "there is no function get_inputs()")

        definitions = [one for one in tree.body if isinstance(one, ast.ClassDef | ast.FunctionDef)]
        self.module_class = self.find_class(definitions)
        self.read_by_entry_points = names_in([d for d in definitions if d.name in ENTRY_POINTS])
        self.read_by_module = names_in([d for d in definitions if d.name not in ENTRY_POINTS])
        self.built: tuple[str, torch.nn.Module] | None = None

    def find_class(self, definitions: list[ast.ClassDef | ast.FunctionDef]) -> Any:
        """`Model`, or else the last module that is no part of another."""
        parts = set().union(*(names_in([one]) - {one.name} for one in definitions))
        defined = [one.name for one in reversed(definitions)]
        for name in ["Model", *sorted(defined, key=parts.__contains__)]:
            value = self.globals.get(name)
            if isinstance(value, type) and issubclass(value, torch.nn.Module):
                return value
        raise Refusal("not_a_problem", "there is no class that derives from torch.nn.Module")

    @contextmanager
    def with_globals(self, changed: dict[str, Any]) -> Iterator[None]:
        saved = {name: self.globals[name] for name in changed}
        self.globals.update(changed)
        try:
            yield
        finally:
            self.globals.update(saved)

    @contextmanager
    def with_widths(self, values: dict[str, int]) -> Iterator[None]:
        if self.pretrained is None:
            yield
            return
        with self.pretrained.with_widths(values, self.globals) as configs:
            with self.with_globals(configs):
                yield

    def cases(self) -> list[Arguments]:
        with LazyTensors():
            made = self.globals["get_inputs"]()
            several = isinstance(made, Iterator)
            cases = list(itertools.islice(made, MOST_CASES + 1)) if several else [made]
        if not 0 < len(cases) <= MOST_CASES:
            raise Refusal("bad_inputs", f"get_inputs() must give from 1 to {MOST_CASES} cases")
        return [self.described(case) for case in cases]

    def described(self, case: Any) -> Arguments:
        args, kwargs = ([], case) if isinstance(case, dict) else (case, {})
        args = list(args) if isinstance(args, list | tuple) else [args]
        call = flatten_call(self.module_class.forward, args, kwargs)
        if not any(isinstance(leaf, torch.Tensor) for leaf in call.leaves):
            raise Refusal("bad_inputs", "get_inputs() gives no tensor")
        leaves = [spec_of(one) if isinstance(one, torch.Tensor) else one for one in call.leaves]
        return Arguments(leaves, call.names, call.structure)

    def init_arguments(self) -> Arguments:
        with LazyTensors():
            given = self.globals.get("get_init_inputs", list)() or []
        args, kwargs = ([], given) if isinstance(given, dict) else (list(given), {})
        if len(args) == 2 and isinstance(args[0], list | tuple) and isinstance(args[1], dict):
            args, kwargs = list(args[0]), args[1]
        return flatten_call(self.module_class.__init__, args, kwargs)

    def build(self, arguments: Arguments) -> torch.nn.Module:
        """With no memory for weights. The last is kept: most sizes share it."""
        read = [self.globals.get(name) for name in sorted(self.read_by_module)]
        sizes = [value for value in read if isinstance(value, int | list | tuple)]
        key = repr([arguments.leaves, sizes, self.pretrained and self.pretrained.values])
        if self.built is None or self.built[0] != key:
            with LazyTensors():
                module = arguments.call(self.module_class)
            module.eval()
            if self.train:
                set_training(module)
            self.built = key, module
        return self.built[1]
