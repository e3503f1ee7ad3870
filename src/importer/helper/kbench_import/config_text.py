"""Writes config.yaml."""

import json
from typing import Any

from .dims import Dims
from .distributions import Distribution, TensorSpec
from .inits import as_in_source, choose_init
from .tracing import DTYPES, Program

# A mean of very many terms differs little between draws, so the default would pass a constant.
SCALAR_RTOL = "5.0e-6"
MANY_TERMS = 1_000_000


def flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]" if isinstance(value, list) else str(value)


def is_large_reduction(output: TensorSpec, program: Program) -> bool:
    terms = max(one.spec.numel for one in program.inputs)
    return output.numel == 1 and DTYPES[output.dtype] == "fp32" and terms > MANY_TERMS


def init_of(index: int, init: Distribution, program: Program, dims: Dims) -> Any:
    tensor = program.inputs[index]
    if init.kind == "identity":
        return "identity"
    if init.is_constant and init.first == 0:
        return "zeros"
    first, second = (f"{number:.9g}" for number in (init.first, init.second))
    if init.kind == "randint":
        first = str(int(init.first))
        second = dims.number(
            lambda one: int(as_in_source(one.inputs[index]).second), f"{tensor.name}_bound"
        )
    elif init.fan_axis is not None:
        name, axis = tensor.name, init.fan_axis
        fan = f"numel({name}) / size({name}, {axis})"
        fan = f"size({name}, {1 if axis == 0 else 0})" if len(tensor.spec.shape) == 2 else fan
        second = f'"{second} / sqrt({fan})"'
    return {init.kind: [first, second]}


def input_entry(index: int, program: Program, dims: Dims, kept: frozenset[str]) -> dict[str, Any]:
    tensor = program.inputs[index]
    entry: dict[str, Any] = {
        "shape": dims.shape(lambda one: one.inputs[index].spec.shape, tensor.name)
    }
    if tensor.spec.dtype != program.dtype:
        entry["dtype"] = DTYPES[tensor.spec.dtype]
    init = choose_init(tensor, program, kept)
    if (written := init_of(index, init, program, dims)) != {"normal": ["0", "1"]}:
        entry["init"] = written
    unused = (
        tensor.first_use is None and tensor.name not in program.lines[-1].replace(",", "").split()
    )
    if unused or init.is_constant or init.kind in ("causal", "identity"):
        entry["no_effect"] = "true"
    return entry


def output_entry(name: str, program: Program, dims: Dims, infinite: bool) -> dict[str, Any]:
    spec = program.outputs[name]
    entry: dict[str, Any] = {"shape": dims.shape(lambda one: one.outputs[name].shape, name)}
    if spec.dtype != program.dtype:
        entry["dtype"] = DTYPES[spec.dtype]
    if is_large_reduction(spec, program):
        entry["tolerance"] = {"rtol": SCALAR_RTOL}
    if infinite:
        entry["may_be_infinite"] = "true"
    return entry


def config_text(
    program: Program,
    dims: Dims,
    kept: frozenset[str],
    infinite: set[str],
    description: str,
    host: list[str],
) -> str:
    lines = [f"description: {json.dumps(description, ensure_ascii=False)}"]
    if DTYPES[program.dtype] != "fp32":
        lines.append(f"dtypes: [{DTYPES[program.dtype]}]")
    lines.append("inputs:")
    for index, tensor in enumerate(program.inputs):
        lines.append(f"  {tensor.name}: {flow(input_entry(index, program, dims, kept))}")
    lines.append("outputs:")
    for name in program.outputs:
        lines.append(f"  {name}: {flow(output_entry(name, program, dims, name in infinite))}")
    lines += host
    for key, samples in (("cases", dims.cases.listed), ("smoke", dims.cases.smoke)):
        if samples:
            lines += [f"{key}:", *(f"  - {flow(dims.values(sample))}" for sample in samples)]
    own = [f"case{i + 1}" for i, one in enumerate(dims.cases.listed) if one.case_index is not None]
    lines.append(f"source_cases: {flow(own)}")
    if vary := dims.vary():
        lines.append(f"vary: {flow(vary)}")
    return "\n".join(lines) + "\n"
