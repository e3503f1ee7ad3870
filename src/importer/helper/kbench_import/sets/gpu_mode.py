"""GPU MODE's form: task.yml, and generate_input() and ref_kernel() in reference.py."""

import ast
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from ..refusal import Refusal
from .carried_text import CarriedText, Code, flag_contexts
from .files import read_yaml
from .generated import (
    Arguments,
    Check,
    Generated,
    call_text,
    function_in,
    names_of_items,
    returned_names,
    with_defaults,
)
from .host import leaves_of, on_host

# A generator may add its seed to its values, so it is as small as the sources' own.
SEEDS = 1 << 16
CHECK = "check_implementation"
COMPARISONS = ("verbose_allclose", "verbose_allequal")


def sets_itself_apart(function: Callable[..., Any], given: dict[str, Any]) -> dict[str, float]:
    """The tolerances of one comparison. Its default atol says nothing of the problem."""
    defaults = {key: one.default for key, one in inspect.signature(function).parameters.items()}
    stated = {
        key: float(given.get(key, defaults[key])) for key in ("rtol", "atol") if key in defaults
    }
    return {key: one for key, one in stated.items() if key == "rtol" or one != defaults[key]}


class GpuModeProblem(Generated):
    def __init__(self, file: Path, companions: list[Path]) -> None:
        name = file.resolve().parent.name
        task = read_yaml(file.with_name("task.yml"))
        if not isinstance(task, dict):
            raise Refusal("not_a_problem", "task.yml is not a map")
        if task.get("multi_gpu"):
            raise Refusal("unsupported", "it needs several GPUs")
        self.description = str(task.get("description") or name).strip().split("\n\n")[0]
        self.origin = f"{name}, in GPU MODE's form"
        self.code = Code.read(file)
        self.code.require("generate_input", "ref_kernel", CHECK)
        shared = [one for one in companions if one.suffix == ".py"]
        self.contexts = flag_contexts([self.code, *map(Code.read, shared)])
        if {"_scaled_mm", "float4_e2m1fn_x2"} <= self.carried_text(False).attributes():
            cause = "it calls torch._scaled_mm on fp4, which the proof cannot run without a GPU"
            raise Refusal("unsupported", cause)
        sys.path[:0] = [str(one.resolve().parent) for one in shared]
        self.globals = self.code.execute()

        benchmarks, tests = task.get("benchmarks") or [], task.get("tests") or []
        if (
            not isinstance(benchmarks, list)
            or not isinstance(tests, list)
            or not benchmarks + tests
        ):
            raise Refusal("bad_inputs", "task.yml lists no benchmarks or tests")
        cases = with_defaults(self.globals["generate_input"], benchmarks + tests)
        self.is_seeded = "seed" in cases[0]
        cases = [{key: case[key] for key in case if key != "seed"} for case in cases]
        self.benchmarks, self.tests = cases[: len(benchmarks) or None], cases[len(benchmarks) :]

    def generate(self, arguments: Arguments) -> Any:
        seed = {"seed": int(torch.randint(SEEDS, ()))} if self.is_seeded else {}
        return self.globals["generate_input"](**arguments, **seed)

    def compute(self, arguments: Arguments, made: Any) -> Any:
        return self.globals["ref_kernel"](made)

    def generator_lines(self, arguments: dict[str, str]) -> list[str]:
        seed = {"seed": f"int(torch.randint({SEEDS}, ()))"} if self.is_seeded else {}
        return [f"made = {call_text('generate_input', arguments | seed)}"]

    def computation(self, arguments: dict[str, str], made: str) -> str:
        return f"ref_kernel({made})"

    def carried_text(self, has_own_check: bool) -> CarriedText:
        text = CarriedText(self.contexts)
        text.add(self.code, ["generate_input", "ref_kernel"] + [CHECK] * has_own_check)
        return text

    def input_names(self) -> list[str]:
        kernel = function_in(self.code.tree(), "ref_kernel")
        parameter = next(iter(inspect.signature(self.globals["ref_kernel"]).parameters))
        for node in ast.walk(kernel):
            if isinstance(node, ast.Assign) and ast.unparse(node.value) == parameter:
                return names_of_items(node.targets[0])
        return [parameter]

    def output_names(self) -> list[str]:
        return returned_names(function_in(self.code.tree(), "ref_kernel"))

    def comparisons(self, arguments: Arguments) -> tuple[list[dict[str, float]], Any, Any]:
        """The check's tolerances, the reference's result, and the verdict on that."""
        seen: list[dict[str, float]] = []

        def noting(function: Callable[..., Any]) -> Callable[..., Any]:
            def compare(*args: Any, **kwargs: Any) -> Any:
                given = inspect.signature(function).bind(*args, **kwargs).arguments
                seen.append(sets_itself_apart(function, given))
                return function(*args, **kwargs)

            return compare

        scopes = [self.globals, vars(sys.modules["utils"]) if "utils" in sys.modules else {}]
        saved = [(one, name, one[name]) for one in scopes for name in COMPARISONS if name in one]
        for scope, name, function in saved:
            scope[name] = noting(function)
        with on_host():
            made = self.generate(arguments)
            result = self.compute(arguments, made)
            verdict = self.globals[CHECK](made, result)
        for scope, name, function in saved:
            scope[name] = function
        return seen, result, verdict

    def check(self, cases: list[Arguments]) -> Check:
        seen, result, verdict = self.comparisons(cases[0])
        if not seen:
            call = f"{CHECK}(made, result)"
            if isinstance(verdict, tuple):
                return Check(lines=[f"passed, message = {call}", "assert passed, message"])
            return Check(lines=[f"message = {call}", "assert not message, message"])
        if any(self.comparisons(case)[0] != seen for case in cases[1:2]):
            return Check(
                warnings=["the source's tolerance follows the size, so kbench's own apply"]
            )
        outputs = list(leaves_of(result).values())
        if len(seen) != len(outputs):
            seen = [max(seen, key=lambda one: one.get("rtol", 0))] * len(outputs)
        return Check([attainable(*pair) for pair in zip(seen, outputs, strict=True)])


def attainable(tolerance: dict[str, float], output: torch.Tensor) -> dict[str, float]:
    """One below a rounding asks for the bits of one library, and not for the right answer."""
    if not output.is_floating_point():
        return {}
    is_too_tight = tolerance.get("rtol", 0) < torch.finfo(output.dtype).eps / 2
    return {} if is_too_tight and "atol" not in tolerance else tolerance
