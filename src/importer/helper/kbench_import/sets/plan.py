"""A task as it will be written, with its proof."""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import torch

from ..config_text import flow
from ..convert import one_line
from ..outbox import Outbox
from ..refusal import Refusal
from ..tracing import DTYPES as TRACED_DTYPES

# kbench writes this file from its table of element types.
TINY_DTYPES = json.loads(Path(__file__).with_name("tiny_dtypes.json").read_text())
DTYPES = TRACED_DTYPES | {getattr(torch, key): name for key, name in TINY_DTYPES.items()}
MOST_LISTED = 5
MOST_PROVED_BYTES = 64 << 20
HEAVY_PROOF_BYTES = 8 << 20  # One such case is enough.
PROOF_SEED = 1

Point = dict[str, Any]
Item = TypeVar("Item")


@dataclass
class Declared:
    """A tensor of the config. Its sizes are expressions."""

    shape: list[str]
    dtype: torch.dtype
    more: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Proof:
    """What the source made from PROOF_SEED in one smoke case, and what it then computed."""

    inputs: list[torch.Tensor]
    outputs: list[torch.Tensor]


def spread_over(ordered: list[Item]) -> list[Item]:
    """A few, with the first and the last."""
    if len(ordered) <= MOST_LISTED:
        return ordered
    return [ordered[i * (len(ordered) - 1) // (MOST_LISTED - 1)] for i in range(MOST_LISTED)]


def distinct(items: list[Item]) -> list[Item]:
    return [item for i, item in enumerate(items) if item not in items[:i]]


def common_step(values: list[int]) -> int:
    """A kernel may count on what divides every size of the source, up to a tile's width."""
    return math.gcd(128, *values)


def points_in(ranges: dict[str, range]) -> list[Point]:
    """Inside, near the top and at the bottom. The dims differ, so that a mix-up shows."""

    def at(values: range, share: float) -> int:
        index = round(share * (len(values) - 1))
        return values[index - index % 2 if len(values) > 8 else index]

    dims = list(enumerate(ranges.items()))
    return [
        {name: at(values, (0.4 + 0.27 * i) % 1) for i, (name, values) in dims},
        {name: at(values, 0.99 - 0.13 * (i % 4)) for i, (name, values) in dims},
        {name: values[0] for name, values in ranges.items()},
    ]


def require_provable(size: int) -> None:
    if size > MOST_PROVED_BYTES:
        raise Refusal(
            "too_large",
            f"its smallest case has {size >> 20} MiB of inputs, "
            f"and at most {MOST_PROVED_BYTES >> 20} MiB are proved",
        )


def require_numbers(outputs: list[torch.Tensor]) -> None:
    if any(tensor.isnan().any() for tensor in outputs):
        raise Refusal("not_finite", "the reference returns NaN")


def function_text(name: str, tensors: list[str], dims: Point, body: list[str]) -> str:
    parameters = tensors + [f"{dim}: {type(value).__name__}" for dim, value in dims.items()]
    head = f"def {name}({', '.join(parameters)}):"
    if len(head) > 100:
        head = "\n".join([f"def {name}(", *(f"    {one}," for one in parameters), "):"])
    return "\n    ".join([head, *body])


def expression(text: Any) -> Any:
    return json.dumps(text) if isinstance(text, str) and "," in text else text


def storage_of(tensor: torch.Tensor) -> torch.Tensor:
    """From its first element to its last, with the gaps."""
    steps = zip(tensor.shape, tensor.stride(), strict=True)
    span = 1 + sum((size - 1) * stride for size, stride in steps) if tensor.numel() else 0
    return tensor.as_strided([span], [1])


@dataclass
class Plan:
    description: str
    inputs: dict[str, Declared]
    outputs: dict[str, Declared]
    listed: list[Point]
    smoke: list[Point]
    proofs: list[Proof]  # One for each smoke case.
    vary: dict[str, range]
    derived: dict[str, str] = field(default_factory=dict)
    functions: list[str] = field(default_factory=list)  # Of `prepare` and `observe`.
    has_source_cases: bool = True
    reference: str = ""
    warnings: list[str] = field(default_factory=list)

    def dtype(self) -> torch.dtype:
        used = [one.dtype for one in [*self.inputs.values(), *self.outputs.values()]]
        return next((one for one in used if one in (torch.float16, torch.bfloat16)), torch.float32)

    def entry(self, tensor: Declared) -> dict[str, Any]:
        if tensor.dtype not in DTYPES:
            raise Refusal("unsupported", f"a task cannot hold a tensor of {tensor.dtype}")
        entry: dict[str, Any] = {"shape": list(map(expression, tensor.shape))}
        if tensor.dtype != self.dtype():
            entry["dtype"] = DTYPES[tensor.dtype]
        return entry | tensor.more

    def tensor_lines(self) -> list[str]:
        lines = ["inputs:", *(f"  {n}: {flow(self.entry(x))}" for n, x in self.inputs.items())]
        lines.append("outputs:")
        for i, (name, tensor) in enumerate(self.outputs.items()):
            entry = dict(tensor.more) if name in self.inputs else self.entry(tensor)
            if any(proof.outputs[i].double().isinf().any() for proof in self.proofs):
                entry["may_be_infinite"] = "true"
            lines.append(f"  {name}: {flow(entry)}")
        return lines

    def config(self) -> str:
        points = self.listed + self.smoke
        vary = {name: values for name, values in self.vary.items() if len(values) > 1}
        shared = {
            name: value
            for name, value in points[0].items()
            if name not in vary and all(point[name] == value for point in points)
        }
        lines = [f"description: {json.dumps(one_line(self.description), ensure_ascii=False)}"]
        if self.dtype() != torch.float32:
            lines.append(f"dtypes: [{DTYPES[self.dtype()]}]")
        lines += [f"{name}: {name}" for name in self.functions]
        if dims := shared | self.derived:
            lines.append(f"dims: {flow({name: expression(text) for name, text in dims.items()})}")
        lines += self.tensor_lines()
        for key, cases in (("cases", self.listed), ("smoke", self.smoke)):
            own = [{name: case[name] for name in points[0] if name not in shared} for case in cases]
            lines += [f"{key}:", *(f"  - {flow(case)}" for case in own)]
        if self.has_source_cases:
            lines.append(f"source_cases: {flow([f'case{i + 1}' for i in range(len(self.listed))])}")
        if vary:
            ranges = {n: [r[0], r[-1]] + [r.step] * (r.step > 1) for n, r in vary.items()}
            lines.append(f"vary: {flow(ranges)}")
        return "\n".join(lines) + "\n"

    def send(self, outbox: Outbox) -> dict[str, Any]:
        outbox.add("task/config.yaml", self.config())
        outbox.add("task/reference.py", self.reference)
        strided = ["strides" in one.more for one in self.inputs.values()]
        proofs = []
        for number, proof in enumerate(self.proofs, 1):
            case = f"smoke{number}"
            pairs = zip(proof.inputs, strided, strict=True)
            inputs = [storage_of(x) if has_strides else x for x, has_strides in pairs]
            entry: dict[str, Any] = {"case": case, "seed": PROOF_SEED}
            for key, tensors in (
                ("inputs", inputs),
                ("outputs", [x.double() for x in proof.outputs]),
            ):
                entry[key] = [f"{case}_{key}{i}" for i in range(len(tensors))]
                for name, tensor in zip(entry[key], tensors, strict=True):
                    outbox.add(name, tensor)
            proofs.append(entry)
            if sum(x.nbytes for x in inputs) > HEAVY_PROOF_BYTES:
                break
        return {"proofs": proofs, "warnings": self.warnings}
