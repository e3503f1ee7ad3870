"""One case: a module is built, and then called."""

import ast
import sys
import traceback
from contextlib import ExitStack
from types import ModuleType
from typing import Any

import torch

from .disguise.compilers import switch_off_compilers
from .disguise.cuda_api import imitate_cuda
from .disguise.device_calls import DeviceCalls
from .disguise.imports import PROBLEM_IMPORTS, builtins_for_module
from .extensions.library import HostError
from .extensions.loading import Extensions
from .extensions.source_lines import SourceLines
from .memory import CUDA, is_on_device, untraced, view_of
from .operators.dispatch import Operators
from .recorder import Message, Recorder
from .tape import Tape
from .values import decode, encode
from .weights.binding import bind_weights, watch_modules
from .weights.matching import Weight
from .weights.origins import Origins

MODULE_NAME = "kbench_candidate"


class NoModel(Exception):
    pass


class Session:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder, self.tape = recorder, Tape(recorder)
        self.origins = Origins(self.tape)
        self.operators = Operators(self.origins)
        self.calls = DeviceCalls(self.operators)
        self.platform = ""
        self.is_imported = False
        self.model: Any = None
        self.weight_inputs: set[int] = set()

    def answer(self, command: Message) -> Message:
        if command["command"] == "start":
            self.platform = command["target"]["platform"]
            imitate_cuda(self.operators, command["target"])
            switch_off_compilers()
            return {}
        work = {"construct": self.construct, "forward": self.forward}[command["command"]]
        try:
            with ExitStack() as modes:
                # In inference mode, composite operators such as `linear` arrive whole.
                for mode in (torch.inference_mode(), self.calls, self.operators):
                    modes.enter_context(mode)
                return work(command)
        except BaseException as error:
            return {"raised": self.described(error)}

    def decoded(self, value: Any) -> Any:
        return decode(value, lambda fields: self.tape.view_from(fields).without_values(True))

    def call(self, function: Any, arguments: Message) -> Any:
        kwargs = {name: self.decoded(one) for name, one in arguments.get("kwargs", {}).items()}
        return function(*self.decoded(arguments.get("args", [])), **kwargs)

    def construct(self, command: Message) -> Message:
        inputs, is_imported = command["inputs"], "weights" in command
        self.is_imported = is_imported
        named = [
            {"name": one["name"], "input": index}
            for index, one in enumerate(inputs)
            if not one.get("in_place")
        ]
        weights = [
            Weight(one["name"], one["input"], shape_of(inputs[one["input"]]["value"]))
            for one in command.get("weights", named)
        ]
        watch_modules(self.origins, [weight.name for weight in weights])
        model_type = self.run_source(command["path"], command["source"])
        model = self.call(model_type, command.get("init") or {})
        if not isinstance(model, torch.nn.Module):
            raise NoModel("ModelNew is not a torch.nn.Module")
        model.to(CUDA)
        self.operators.is_training = command.get("train", False)
        if not self.operators.is_training:
            model.eval()
        bound = bind_weights(self.origins, model, weights, is_imported)
        self.model = model
        self.weight_inputs = {weight.input for weight in weights} if is_imported else bound
        return {}

    def run_source(self, path: str, source: str) -> Any:
        self.recorder.path, source = path, source.removeprefix("\ufeff")
        try:
            tree = ast.parse(source, path)
        except (ValueError, MemoryError, RecursionError) as error:  # A null byte, or deep nesting.
            raise SyntaxError(str(error)) from None
        Extensions(self.origins, SourceLines(source, tree)).install(self.platform)
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        shared = PROBLEM_IMPORTS if self.is_imported else {}
        vars(module).update(__file__=path, __builtins__=builtins_for_module(self.recorder) | shared)
        exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
        if not callable(vars(module).get("ModelNew")):
            raise NoModel("it defines no class ModelNew")
        return module.ModelNew

    def forward(self, command: Message) -> Message:
        given = [one for i, one in enumerate(command["inputs"]) if i not in self.weight_inputs]
        returned = self.call(self.model, command.get("call") or {"args": given})
        with untraced():
            return {"value": encode(returned, self.output)}

    def output(self, value: Any) -> Any:
        if not isinstance(value, torch.Tensor):
            raise TypeError(f"forward() returned a {type(value).__name__}")
        if not is_on_device(value):
            raise TypeError("forward() returned a tensor that is not on the device")
        self.origins.use([view_of(value)])
        return self.tape.value_of(view_of(value), {})

    def described(self, error: BaseException) -> Message:
        path = self.recorder.path
        lines = [
            n for f, n in traceback.walk_tb(error.__traceback__) if f.f_code.co_filename == path
        ]
        raised: Message = {"file": path, "line": lines[-1]} if lines else {}
        if isinstance(error, NoModel):
            return {"message": str(error), "file": path, "line": 1, "syntax": True}
        if isinstance(error, SyntaxError) and not lines:
            message = f"{type(error).__name__}: {error.msg}"
            return {"message": message, "file": path, "line": error.lineno or 1, "syntax": True}
        if self.is_imported and isinstance(error, NameError) and error.name == "Model":
            self.recorder.refuse("using the problem's own class Model", raised)
        if isinstance(error, HostError):
            raised = error.details if error.details.get("at") else raised | error.details
            return {**raised, "message": str(error)}
        for cause in causes_of(error):
            if isinstance(cause, HostError) and "build" in cause.details:
                raised["build"] = cause.details["build"]
        return {**raised, "message": traceback.format_exception_only(error)[0].strip()}


def shape_of(value: Message) -> tuple[int, ...]:
    return tuple(value["tensor"]["shape"])


def causes_of(error: BaseException) -> list[BaseException]:
    found = [error]
    while (cause := found[-1].__cause__ or found[-1].__context__) and cause not in found:
        found.append(cause)
    return found
