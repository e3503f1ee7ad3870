"""Makes a task of a definition."""

import ast
import re
from pathlib import Path
from typing import Any

import torch

from ..refusal import Refusal
from .carried_text import CarriedText, Code, used_names
from .definition import Definition, formula
from .definition_sizes import DefinitionSizes
from .host import on_host
from .plan import (
    MOST_PROVED_BYTES,
    PROOF_SEED,
    Declared,
    Plan,
    Point,
    Proof,
    distinct,
    function_text,
    points_in,
    require_numbers,
    require_provable,
)
from .structure import Structure

RANDOM = re.compile(r"multinomial|bernoulli_?|rand(n|int|perm)?(_like)?|exponential_|uniform_")
# What both harnesses apply, unless a workload says otherwise.
SET_TOLERANCE = 1e-2
DRAWING = Code.read(Path(__file__).with_name("drawing.py"))


def require_one_answer(definition: Definition) -> None:
    text = CarriedText()
    text.add(definition.code, ["run"])
    if draws := sorted(filter(RANDOM.fullmatch, text.attributes())):
        cause = f"the reference samples with {draws[0]}, so no answer can be checked"
        raise Refusal("random", cause)


class DefinitionTask:
    def __init__(self, definition: Definition) -> None:
        require_one_answer(definition)
        self.definition, self.structure = definition, Structure(definition)
        self.sizes = DefinitionSizes(self.structure)
        self.warnings: list[str] = []
        self.lines = self.structure.lines()
        self.text = CarriedText()
        self.text.add(DRAWING, sorted(used_names(ast.parse("\n".join(self.lines)))))
        self.text.add(definition.code, ["run", *filter(None, [definition.generator])])
        self.run = definition.code.execute()["run"]
        self.written: set[str] = set()
        self.result: Any = None

    def with_scalars(self, point: Point, workload: dict[str, Any]) -> Point:
        scalars = {}
        for name in self.definition.scalars:
            value = self.definition.scalar(name, workload, point)
            if value is None:
                is_real = "float" in str(self.definition.json["inputs"][name].get("dtype"))
                value = (1e-6 if "eps" in name else 1.0) if is_real else 0
                self.warnings.append(f"nothing gives a value for {name}, so it is {value}")
            scalars[name] = value
        return self.definition.constants | point | scalars

    def function(self, name: str, body: list[str], example: Point) -> str:
        dims, words = self.definition.resolved(example), used_names(ast.parse("\n".join(body)))
        used = {dim: value for dim, value in dims.items() if dim in words}
        return function_text(name, list(self.definition.inputs), used, body)

    def prepare_text(self, example: Point) -> str | None:
        lines = list(self.lines)
        if custom := self.structure.custom:
            given = ", ".join(f"{dim!r}: {dim}" for dim in self.definition.resolved(example))
            lines.append(f"made_ = {self.definition.generator}({{{given}}}, {custom[0]}.device)")
            lines += [f"{name} = made_[{name!r}]" for name in custom]
        if not lines:
            return None
        returned = f"return {', '.join(self.definition.inputs)}"
        return self.function("prepare", [*lines, returned], example)

    def proof(self, point: Point, prepare: Any) -> Proof:
        definition, axes = self.definition, self.definition.resolved(point)
        require_provable(definition.weight(point))
        generator = torch.Generator().manual_seed(0)
        inputs = [
            torch.randn(definition.shape(x, point), generator=generator).to(x.dtype)
            for x in definition.inputs.values()
        ]
        with on_host():
            if prepare:
                torch.manual_seed(PROOF_SEED)
                wanted = prepare.__code__.co_varnames[len(inputs) : prepare.__code__.co_argcount]
                made = prepare(*inputs, **{dim: axes[dim] for dim in wanted})
                inputs = list(made) if len(inputs) > 1 else [made]
            given = {name: x.clone() for name, x in zip(definition.inputs, inputs, strict=True)}
            if broken := definition.broken_constraint(axes | given):
                raise Refusal("bad_inputs", f"no inputs were found for which {broken}")
            result = self.run(*((axes | given)[name] for name in definition.json["inputs"]))
        self.result = result
        if isinstance(result, dict):
            result = [result[name] for name in definition.outputs]
        several = isinstance(result, list | tuple)
        outputs = list(map(torch.as_tensor, result if several else [result]))
        if len(outputs) != len(definition.outputs):
            cause = f"run() returns {len(outputs)} values, not {len(definition.outputs)}"
            raise Refusal("not_a_problem", cause)
        require_numbers(outputs)
        self.written |= {name for name, x in given.items() if x._version > 0}
        return Proof(inputs, outputs + list(given.values()))

    def smoke_cases(self, prepare: Any) -> tuple[list[Point], list[Proof], dict[str, range]]:
        fault: Exception = Refusal("bad_inputs", "no small sizes meet the constraints")
        for constants in distinct([self.sizes.narrower_constants(), {}]):
            ranges = self.sizes.smoke_ranges(constants)
            points = distinct([self.with_scalars(constants | p, {}) for p in points_in(ranges)])
            smoke, proofs = [], []
            for point in filter(self.sizes.is_valid, points):
                try:
                    proofs.append(self.proof(point, prepare))
                    smoke.append(point)
                except Exception as error:
                    fault = error
                    if self.definition.weight(point) > MOST_PROVED_BYTES:
                        break
            if smoke:
                is_safe = smoke == points and self.sizes.all_valid(ranges, constants)
                return smoke, proofs, ranges if is_safe else {}
        raise fault

    def listed_cases(self) -> tuple[list[Point], bool]:
        """And whether they are the source's."""
        pairs, left_out = self.sizes.workload_cases()
        count = len(self.definition.workloads)
        if left_out:
            pairs = pairs if 2 * left_out <= count else []  # The few others are not typical.
            self.warnings.append(
                f"{left_out} of the {count} workloads break a constraint or have fewer keys than "
                f"queries, so {'they are left out' if pairs else 'kbench chose the sizes'}"
            )
        cases = pairs or [(point, {}) for point in self.sizes.made_up_cases()]
        if not cases:
            raise Refusal("bad_inputs", "it has no workload, and no sizes meet the constraints")
        return [self.with_scalars(*case) for case in cases], bool(pairs)

    def tolerance(self) -> dict[str, float]:
        stated = [one.get("tolerance") or {} for one in self.definition.workloads] or [{}]
        tolerance = {
            key: max(float(one.get(f"max_{key}", SET_TOLERANCE)) for one in stated)
            for key in ("rtol", "atol")
        }
        matched = min(float(one.get("required_matched_ratio", 1)) for one in stated)
        return tolerance | ({"outliers": round(1 - matched, 9)} if matched < 1 else {})

    def result_texts(self) -> list[str]:
        declared = self.definition.json["outputs"]
        if isinstance(self.result, dict):
            texts = [f"result_[{name!r}]" for name in declared]
        elif isinstance(self.result, list | tuple):
            texts = [f"result_[{i}]" for i in range(len(declared))]
        else:
            texts = ["result_"]
        return [
            f"torch.as_tensor({text}, dtype=torch.{one['dtype']})" if one["shape"] is None else text
            for text, one in zip(texts, declared.values(), strict=True)
        ]

    def plan(self) -> Plan:
        definition = self.definition
        listed, has_source_cases = self.listed_cases()
        functions = list(filter(None, [self.prepare_text(listed[0])]))
        origin = f"the definition {definition.name!r}"
        scope = Code(f"{definition.code.file}.py", self.text.reference(origin, functions)).execute()
        smoke, proofs, vary = self.smoke_cases(scope.get("prepare"))

        inputs = {name: Declared(x.shape, x.dtype) for name, x in definition.inputs.items()}
        updated = [name for name in inputs if name in self.written]
        operands = {name + "_out" * (name in inputs): x for name, x in definition.outputs.items()}
        operands |= {name: definition.inputs[name] for name in updated}
        outputs = {
            name: Declared(x.shape, x.dtype, {"tolerance": self.tolerance()})
            if x.dtype.is_floating_point
            else Declared(x.shape, x.dtype)
            for name, x in operands.items()
        }
        kept = [True] * len(definition.outputs) + [name in updated for name in inputs]
        proofs = [
            Proof(
                proof.inputs, [x for x, is_kept in zip(proof.outputs, kept, strict=True) if is_kept]
            )
            for proof in proofs
        ]
        call = f"result_ = run({', '.join(definition.json['inputs'])})"
        body = [call, f"return {', '.join(self.result_texts() + updated)}"]
        return Plan(
            str(definition.json.get("description") or definition.name),
            inputs,
            outputs,
            listed,
            smoke,
            proofs,
            vary,
            {name: formula(text, False) for name, text in definition.derived.items()},
            ["prepare"] * len(functions),
            has_source_cases,
            self.text.reference(origin, [*functions, self.function("forward", body, listed[0])]),
            distinct(self.warnings) + self.text.warnings(),
        )
