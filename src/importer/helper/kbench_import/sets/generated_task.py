"""Makes a task of a problem that has an input generator."""

import re
from typing import Any

import torch

from ..names import Names
from ..refusal import Refusal
from .fitting import Fitter, Size, in_config
from .generated import Check, Generated, name_at
from .host import Path, is_blank, leaves_of
from .plan import Declared, Plan, Point, Proof, distinct, expression, function_text
from .sizes import Sizes, alike_cases
from .trials import Dims, Trials, is_whole, tensors_in


def subscripted(name: str, path: Path) -> str:
    return name + "".join(f"[{key!r}]" for key in path)


def tree_text(tree: Any, texts: dict[Path, str], path: Path = ()) -> str:
    if isinstance(tree, dict):
        entries = (f"{key!r}: {tree_text(one, texts, (*path, key))}" for key, one in tree.items())
        return f"{{{', '.join(entries)}}}"
    if not isinstance(tree, list | tuple):
        return texts[path]
    items = ", ".join(tree_text(one, texts, (*path, i)) for i, one in enumerate(tree))
    return f"[{items}]" if isinstance(tree, list) else f"({items}{',' * (len(tree) == 1)})"


def same_results(first: Any, second: Any) -> bool:
    pairs = zip(leaves_of(first).values(), leaves_of(second).values(), strict=True)
    return all(torch.equal(a.double(), b.double()) for a, b in pairs)


class GeneratedTask:
    def __init__(self, problem: Generated) -> None:
        self.problem, self.names = problem, Names()
        self.names.taken |= {"made", "result", "passed", "message"}
        self.names.taken.discard("size")
        benchmarks, tests, signature = alike_cases(problem)
        self.dims = Dims(benchmarks + tests, self.names)
        self.trials = Trials(problem, self.dims, signature)
        points = [list(map(self.dims.point, cases)) for cases in (benchmarks, tests)]
        self.sizes = Sizes(self.trials, *points)
        self.first = self.sizes.smoke[0]
        self.fitter = Fitter(self.trials, self.first, self.names)
        self.warnings = []
        if left_out := len(problem.benchmarks) - len(benchmarks):
            self.warnings.append(
                f"{left_out} of the source's {len(problem.benchmarks)} cases have inputs of other "
                "types or ranks, and are left out"
            )
        self.made = self.trials.generate(self.first)
        self.find_roles()
        self.inputs = {
            path: self.names.take(name_at(path, problem.input_names(), "x"))
            for path in tensors_in(self.made)
            if path not in self.buffers
        }
        if not self.inputs:
            raise Refusal("bad_inputs", "the generator gives no tensor that the result depends on")

    def find_roles(self) -> None:
        """Tells the inputs that are updated in place, and those that are only room for a result."""
        given = self.trials.generate(self.first)
        versions = {path: x._version for path, x in tensors_in(given).items()}
        self.result = self.trials.compute(self.first, given)
        if not same_results(self.result, self.trials.compute(self.first, self.regenerate())):
            raise Refusal("random", "the reference draws random numbers, so no answer is right")
        written = [path for path, x in tensors_in(given).items() if x._version != versions[path]]
        returned = {id(x): path for path, x in tensors_in(self.result).items()}
        self.buffers: list[Path] = []
        self.updated: dict[Path, Path | None] = {}  # With its place in the result.
        for path, tensor in tensors_in(self.made).items():
            if path not in written and not is_blank(tensor):
                continue
            other = self.regenerate()
            leaves_of(other)[path].fill_(3)
            after = [self.trials.compute(self.first, other)]
            before = [self.result]
            if path in written:
                after.append(leaves_of(other)[path])
                before.append(leaves_of(given)[path])
            if same_results(before, after):
                self.buffers.append(path)
            elif path in written:
                self.updated[path] = returned.get(id(leaves_of(given)[path]))

    def regenerate(self) -> Any:
        """Leaves PyTorch's generator in a state of its own."""
        made = self.trials.generate(self.first)
        torch.manual_seed(0)
        return made

    def input_shape(self, path: Path, name: str) -> list[str]:
        def size(axis: int) -> Size:
            return lambda sample: sample.inputs[path].shape[axis]

        axes = range(leaves_of(self.made)[path].dim())
        return [self.fitter.fit_or_give(size(axis), f"{name}_size{axis}") for axis in axes]

    def declared_input(self, path: Path, name: str) -> Declared:
        def stride(axis: int) -> Size:
            return lambda s: s.inputs[path].stride(axis) if s.inputs[path].shape[axis] > 1 else None

        shape = list(map(in_config, self.input_shape(path, name)))
        declared = Declared(shape, leaves_of(self.made)[path].dtype)
        if not all(sample.inputs[path].is_contiguous() for sample in self.fitter.samples):
            strides = [self.fitter.fit(stride(axis)) for axis in range(len(shape))]
            if None in strides:
                raise Refusal("unsupported", f"the strides of {name} fit no formula")
            declared.more["strides"] = [expression(in_config(str(one))) for one in strides]
        return declared

    def declared_output(self, path: Path, name: str, dtype: torch.dtype) -> Declared:
        def size(axis: int) -> Size:
            return lambda sample: sample.outputs[path].shape[axis] if sample.outputs else None

        shape = [self.fitter.fit(size(i)) for i in range(leaves_of(self.result)[path].dim())]
        if None in shape:
            cause = f"the shape of {name} depends on the inputs' values, or fits no formula"
            raise Refusal("data_dependent", cause)
        return Declared([in_config(str(one)) for one in shape], dtype)

    def leaf_text(self, path: Path, leaf: Any) -> str:
        if path in self.inputs:
            return self.inputs[path]
        if path in self.buffers:
            return (
                f"torch.empty([{', '.join(self.input_shape(path, 'buffer'))}], dtype={leaf.dtype})"
            )
        if is_whole(leaf):
            return self.fitter.fit_or_give(lambda s: s.inputs[path], name_at(path, [], "number"))
        if not isinstance(leaf, bool | float | str | None):
            raise Refusal("unsupported", f"an input is a {type(leaf).__name__}, and not a tensor")
        return repr(leaf)

    def declare_outputs(self, inputs: dict[str, Declared]) -> tuple[dict[str, Declared], list[str]]:
        """With the code that gives each."""
        outputs, texts = {}, []
        in_place = {place: self.inputs[path] for path, place in self.updated.items()}
        has_fp64 = any(one.dtype == torch.float64 for one in inputs.values())
        for path, tensor in tensors_in(self.result).items():
            wanted = name_at(path, self.problem.output_names(), "out")
            wanted = "out" if wanted == "result" else wanted
            name = in_place.get(path) or self.names.take(wanted + "_out" * (wanted in inputs))
            # Such a reference is more exact than it asks a kernel to be.
            is_narrowed = tensor.dtype == torch.float64 and not has_fp64
            dtype = torch.float32 if is_narrowed else tensor.dtype
            outputs[name] = self.declared_output(path, name, dtype)
            texts.append(subscripted("result", path) + ".float()" * is_narrowed)
        for name in (self.inputs[path] for path, place in self.updated.items() if place is None):
            outputs[name] = Declared(inputs[name].shape, inputs[name].dtype)
            texts.append(name)
        return outputs, texts

    def proof(self, point: Point) -> Proof:
        given = self.trials.generate(point)
        outputs = list(tensors_in(self.trials.compute(point, given)).values())
        outputs += [leaves_of(given)[path] for path, at in self.updated.items() if at is None]
        untouched = leaves_of(self.trials.generate(point))
        return Proof([untouched[path] for path in self.inputs], outputs)

    def choices(self, cases: list[Point]) -> dict[str, list[Any]]:
        """For each argument that is no number: its values, which a dim of its name picks from."""
        values = {key: [case[key] for case in cases] for key in cases[0]}
        return {
            key: distinct(own)
            for key, own in values.items()
            if not all(is_whole(one) or isinstance(one, float) for one in own)
        }

    def written(self, point: Point, choices: dict[str, list[Any]]) -> Point:
        dims = {key: value for key, value in point.items() if key not in choices}
        dims |= {key: own.index(point[key]) for key, own in choices.items() if len(own) > 1}
        sample = self.trials.measure(point)
        return dims | {name: size(sample) for name, size in self.fitter.given.items()}

    def hidden_ranges(self) -> dict[str, range]:
        def given_at(point: Point) -> list[Any]:
            sample = self.trials.measure(point)
            return [size(sample) if sample.inputs else None for size in self.fitter.given.values()]

        return {
            key: values
            for key, values in self.sizes.vary.items()
            if given_at(self.sizes.probes[key]) == given_at(self.first)
        }

    def functions(
        self, plan: Plan, choices: dict[str, list[Any]], made: str, results: list[str], check: Check
    ) -> list[str]:
        def function(name: str, tensors: list[str], body: list[str]) -> str:
            words = set(re.findall(r"(?<![\w'.])\w+(?![\w'=])", "\n".join(body)))
            cases = plan.listed + plan.smoke
            used = [dim for dim in cases[0] if dim in words]
            is_real = {dim: any(isinstance(case[dim], float) for case in cases) for dim in used}
            return function_text(name, tensors, {d: 0.0 if is_real[d] else 0 for d in used}, body)

        tables = {key: f"{key.upper()}_CHOICES" for key, own in choices.items() if len(own) > 1}
        texts = {key: key for key in self.first} | {key: repr(c[0]) for key, c in choices.items()}
        texts |= {key: f"{table}[{key}]" for key, table in tables.items()}
        arguments = {
            key: text if isinstance(text, str) else f"[{', '.join(text)}]"
            for key, text in self.dims.arguments(texts).items()
        }
        inputs = list(plan.inputs)
        drawn = ", ".join(subscripted("made", path) for path in self.inputs)
        computed = f"result = {self.problem.computation(arguments, 'made')}"
        functions = [
            *(f"{table} = {choices[key]!r}" for key, table in tables.items()),
            function(
                "prepare", inputs, [*self.problem.generator_lines(arguments), f"return {drawn}"]
            ),
            function("forward", inputs, [made, computed, f"return {', '.join(results)}"]),
        ]
        if check.lines:
            outputs = [name + "_after" * (name in inputs) for name in plan.outputs]
            result = tree_text(
                self.result, dict(zip(leaves_of(self.result), outputs, strict=False))
            )
            body = [made, f"result = {result}", *check.lines, "return torch.ones(1)"]
            functions.append(function("observe", inputs + outputs, body))
        return functions

    def plan(self) -> Plan:
        inputs = {name: self.declared_input(path, name) for path, name in self.inputs.items()}
        leaves = {path: self.leaf_text(path, leaf) for path, leaf in leaves_of(self.made).items()}
        outputs, results = self.declare_outputs(inputs)
        smoke = self.sizes.smoke
        listed = [
            c for c in self.sizes.listed if not self.fitter.given or self.trials.measure(c).inputs
        ]
        if not listed:
            raise Refusal("bad_inputs", "the sizes of none of the source's cases can be found")
        check = self.problem.check(list(map(self.dims.arguments, smoke)))
        for output, tolerance in zip(outputs.values(), check.tolerances, strict=False):
            output.more |= {"tolerance": tolerance} if tolerance else {}
        choices = self.choices(listed + smoke)
        text = self.problem.carried_text(bool(check.lines))
        plan = Plan(
            self.problem.description,
            inputs,
            outputs,
            [self.written(point, choices) for point in listed],
            [self.written(point, choices) for point in smoke],
            list(map(self.proof, smoke)),
            self.hidden_ranges(),
            functions=["prepare"] + ["observe"] * bool(check.lines),
            warnings=self.warnings + check.warnings + text.warnings(),
        )
        made = f"made = {tree_text(self.made, leaves)}"
        functions = self.functions(plan, choices, made, results, check)
        plan.reference = text.reference(self.problem.origin, functions)
        return plan
