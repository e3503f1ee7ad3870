"""One call of a module, at one size, as a program."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import torch

from .distributions import Distribution, TensorSpec
from .host_calls import HostCall
from .lazy_tensors import created, spec_of
from .module_state import state_of
from .names import Names
from .recorder import Call, Value
from .refusal import Refusal
from .run import Run
from .source import Arguments
from .statements import Number, Statements
from .training import fewest_normalised, is_running_statistic

# kbench writes this file from its table of element types.
DTYPE_NAMES = json.loads(Path(__file__).with_name("dtypes.json").read_text())
DTYPES = {getattr(torch, torch_name): name for torch_name, name in DTYPE_NAMES.items()}
TRANSPOSES = {"t", "numpy_T", "mT", "transpose"}


@dataclass(frozen=True)
class Use:
    """How an operator takes an input."""

    operator: str
    argument: str
    transposed: bool


@dataclass(frozen=True)
class Input:
    name: str
    spec: TensorSpec
    origin: int | str  # Its place among the case's arguments, or its name in the module.
    is_parameter: bool
    first_use: Use | None
    created: float = 0  # Orders the module's own.

    @property
    def is_state(self) -> bool:
        return isinstance(self.origin, str)


@dataclass
class Program:
    inputs: list[Input]
    outputs: dict[str, TensorSpec]
    dtype: torch.dtype
    lines: list[str]  # With `{}` for each of the numbers.
    numbers: list[Number]
    names: Names
    operators: list[str]
    intermediates: list[torch.Size]
    fewest_normalised: int
    host_calls: dict[str, HostCall] = field(default_factory=dict)  # By their keys in a config.
    # Of a backward pass: the origins of the inputs whose gradients the outputs are.
    differentiated: list[int | str] = field(default_factory=list)

    def is_like(self, other: "Program") -> bool:
        """The same but for numbers."""
        mine, theirs = ([(i.name, i.spec.dtype) for i in one.inputs] for one in (self, other))
        return self.lines == other.lines and mine == theirs

    @property
    def weights(self) -> list[TensorSpec]:
        return [one.spec for one in self.inputs if one.is_state]

    @property
    def elements(self) -> int:
        tensors = sum(one.spec.numel for one in self.inputs)
        return tensors + sum(shape.numel() for shape in self.intermediates)

    @property
    def unit_axes(self) -> int:
        return sum(shape.count(1) for shape in self.intermediates)


def needed_calls(calls: list[Call], outputs: list[Value]) -> tuple[list[Call], set[Value]]:
    needed, kept = set(outputs), []
    for call in reversed(calls):
        if call.mutates or needed.intersection(call.results):
            kept.append(call)
            needed.update(call.operands)
    return kept[::-1], needed


def first_uses(calls: list[Call]) -> dict[Value, Use]:
    uses: dict[Value, Use] = {}
    for call in reversed(calls):
        for argument, given in call.arguments.items():
            for value in given if isinstance(given, list) else [given]:
                if not isinstance(value, Value):
                    continue
                name = "conv_transpose" if call.arguments.get("transposed") else call.name
                uses[value] = Use(name, argument, transposed=False)
                if call.name in TRANSPOSES and (later := uses.get(call.results[0])):
                    uses[value] = Use(later.operator, later.argument, not later.transposed)
    return uses


def require_expressible(tensors: dict[str, TensorSpec]) -> None:
    for name, spec in tensors.items():
        if spec.dtype not in DTYPES or spec.numel == 0:
            what = f"{name}, a {spec.dtype} tensor of shape {list(spec.shape)}"
            raise Refusal("unsupported", f"a task cannot hold {what}")


def trace(
    module: torch.nn.Module,
    case: Arguments,
    train: bool,
    passed: set[int | str],
    backward: bool = False,
) -> Program:
    """The module's tensors that are `passed` to host code are inputs, even if they are not used."""
    with torch.inference_mode(not backward):
        run = Run(module, case, train, backward)
    results = [run.recorder.value_of(tensor) for tensor in run.results.values()]
    calls, needed = needed_calls(run.recorder.calls, results)
    passed = passed | (run.results.keys() if backward else set())

    # A backward pass may not need the operator that shows what a weight is for.
    names, uses, inputs = Names(), first_uses(run.recorder.calls if backward else calls), []
    own, values = state_of(module), run.values
    for origin, value in values.items():
        use = uses.get(value) if value in needed else None
        if isinstance(origin, int) and origin >= len(case.leaves):
            spec = TensorSpec(tuple(value.tensor.shape), value.tensor.dtype, Distribution("normal"))
            inputs.append(Input(names.take("grad_out"), spec, origin, False, use))
        elif isinstance(origin, int):
            name, spec = names.take(case.names[origin]), case.leaves[origin]
            inputs.append(Input(name, spec, origin, False, use))
        elif value in needed or origin in passed or (train and is_running_statistic(origin)):
            if origin in run.replaced:
                raise Refusal("stateful", f"forward() replaces the module's own tensor {origin}")
            is_parameter = isinstance(own[origin], torch.nn.Parameter)
            name, spec = names.take(origin), spec_of(own[origin])
            inputs.append(Input(name, spec, origin, is_parameter, use, created(own[origin])))
    stems = {one.origin: f"grad_{one.name}" for one in inputs if backward}
    outputs = {
        names.take(stems.get(origin, "out")): TensorSpec(tuple(one.shape), one.dtype)
        for origin, one in run.results.items()
    }
    require_expressible({one.name: one.spec for one in inputs} | outputs)

    floating = [one for one in inputs if one.spec.dtype.is_floating_point]
    is_half = bool(floating) and floating[0].spec.dtype.itemsize == 2
    dtype = floating[0].spec.dtype if is_half else torch.float32
    # kbench widens the inputs of a 16-bit task for its answer, and casts must follow them.
    spelt = {dtype: f"{floating[0].name}.dtype"} if is_half else {}
    statements = Statements(names, {values[one.origin]: one.name for one in inputs}, spelt)
    for call in calls:
        statements.add(call)
    lines = [*statements.lines, "return " + ", ".join(statements.variables[v] for v in results)]
    shapes = [value.tensor.shape for call in calls for value in call.results]
    operators = [call.name for call in calls]
    numbers, fewest = statements.numbers, fewest_normalised(calls)
    program = Program(inputs, outputs, dtype, lines, numbers, names, operators, shapes, fewest)
    program.differentiated = list(run.results) if backward else []
    return program
