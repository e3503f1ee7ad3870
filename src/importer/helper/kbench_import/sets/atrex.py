"""Atrex-Bench's form: a Model in reference.py, _make_inputs() in input.py, and shapes.json."""

from pathlib import Path
from typing import Any

from ..refusal import Refusal
from .carried_text import CarriedText, Code
from .files import read_json
from .generated import Arguments, Generated, call_text, function_in, returned_names, with_defaults


class AtrexProblem(Generated):
    def __init__(self, file: Path) -> None:
        name = file.resolve().parent.name
        self.description, self.origin = name.replace("_", " "), f"{name}, in Atrex-Bench's form"
        self.reference, self.generator = Code.read(file), Code.read(file.with_name("input.py"))
        self.reference.require("Model")
        self.generator.require("_make_inputs")
        self.carried_text(False)
        self.model = self.reference.execute()["Model"]
        self.make_inputs = self.generator.execute()["_make_inputs"]

        shapes = read_json(file.with_name("shapes.json"))
        entries = list(shapes.values()) if isinstance(shapes, dict) else []
        if not entries or not all(isinstance(one, dict) for one in entries):
            raise Refusal("bad_inputs", "shapes.json must map each shape's id to its arguments")
        inits = with_defaults(self.model, [one.get("init_kwargs") or {} for one in entries])
        sizes = with_defaults(self.make_inputs, [one.get("input_kwargs") or {} for one in entries])
        pairs = list(zip(inits, sizes, strict=True))
        self.input_keys = list(sizes[0])
        # An argument that both take is one dim, if they always agree on it.
        self.init_keys = {
            key: key if all(a[key] == b.get(key, a[key]) for a, b in pairs) else f"init_{key}"
            for key in inits[0]
        }
        self.benchmarks = [b | {self.init_keys[key]: a[key] for key in a} for a, b in pairs]
        self.tests = []

    def for_generator(self, arguments: dict[str, Any]) -> dict[str, Any]:
        return {key: arguments[key] for key in self.input_keys}

    def for_model(self, arguments: dict[str, Any]) -> dict[str, Any]:
        return {key: arguments[own] for key, own in self.init_keys.items()}

    def generate(self, arguments: Arguments) -> Any:
        return self.make_inputs(**self.for_generator(arguments))

    def compute(self, arguments: Arguments, made: Any) -> Any:
        return self.model(**self.for_model(arguments))(**made)

    def generator_lines(self, arguments: dict[str, str]) -> list[str]:
        return [f"made = {call_text('_make_inputs', self.for_generator(arguments))}"]

    def computation(self, arguments: dict[str, str], made: str) -> str:
        return f"{call_text('Model', self.for_model(arguments))}(**{made})"

    def carried_text(self, has_own_check: bool) -> CarriedText:
        text = CarriedText()
        text.add(self.reference, ["Model"])
        text.add(self.generator, ["_make_inputs"])
        return text

    def output_names(self) -> list[str]:
        return returned_names(function_in(self.reference.tree(), "forward"))
