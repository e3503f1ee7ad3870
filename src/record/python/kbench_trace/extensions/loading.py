"""Takes the place of torch.utils.cpp_extension."""

import os
import shlex
import sys
from types import ModuleType
from typing import Any

import torch

from ..recorder import Message
from ..weights.origins import Origins
from .library import HostError, Library
from .source_lines import SourceLines

CPP_HEADERS = ["#include <torch/extension.h>"]
CUDA_HEADERS = ["#include <torch/types.h>", "#include <cuda.h>", "#include <cuda_runtime.h>"]
LOAD_OPTIONS = set(
    """extra_cflags extra_cuda_cflags extra_sycl_cflags extra_ldflags extra_include_paths
    build_directory verbose with_cuda with_sycl is_python_module keep_intermediates""".split()
)


def listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | os.PathLike) else list(given or [])


def bindings_of(functions: Any, is_wrapped: bool) -> list[str]:
    if not isinstance(functions, str | list | dict):
        raise ValueError(f"'functions' must be a list or a dict, not {type(functions)}")
    callee = "torch::wrap_pybind_function({})" if is_wrapped else "{}"
    names = dict.fromkeys(listed(functions))
    definitions = [f'm.def("{name}", {callee.format(name)}, "{name}");' for name in names]
    return ["PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {", *definitions, "}"]


def flag_fields(options: dict[str, Any]) -> Message:
    flags = listed(options.get("extra_cflags")) + listed(options.get("extra_cuda_cflags"))
    words = iter(shlex.split(" ".join(flags)))
    includes = [os.fspath(path) for path in listed(options.get("extra_include_paths"))]
    defines, others = {}, []
    for word in words:
        if word.startswith("-D"):
            name, has_value, value = (word[2:] or next(words, "")).partition("=")
            defines[name] = value if has_value else "1"
        elif word.startswith("-I"):
            includes.append(word[2:] or next(words, ""))
        else:
            others.append(word)
    return {"defines": defines, "options": others, "includes": includes}


class Extensions:
    def __init__(self, origins: Origins, lines: SourceLines) -> None:
        self.origins, self.recorder, self.lines = origins, origins.tape.recorder, lines
        self.built: dict[str, Any] = {}

    def install(self, platform: str) -> None:
        module: Any = ModuleType("torch.utils.cpp_extension")
        module.load, module.load_inline = self.load, self.load_inline
        module.IS_HIP_EXTENSION = platform == "amd"
        module.CUDA_HOME = None if platform == "amd" else "/usr/local/cuda"
        module.ROCM_HOME = "/opt/rocm" if platform == "amd" else None
        module.include_paths = module.library_paths = lambda *_args, **_kwargs: []
        module.is_ninja_available = lambda: True
        module.verify_ninja_availability = lambda: None
        for name in ("CUDAExtension", "CppExtension", "BuildExtension"):
            setattr(module, name, lambda *_a, **_k: self.recorder.refuse("a build by setuptools"))
        sys.modules[module.__name__] = vars(torch.utils)["cpp_extension"] = module
        vars(torch.ops)["load_library"] = lambda _: self.recorder.refuse("torch.ops.load_library()")

    def load(self, name: str, sources: Any, extra_cflags: Any = None, **options: Any) -> Any:
        paths = map(os.fspath, listed(sources))
        units = [{"path": path, "device": path.lower().endswith((".cu", ".hip"))} for path in paths]
        options.pop("is_standalone", None)
        return self.build(name, units, {**options, "extra_cflags": extra_cflags})

    def load_inline(
        self,
        name: str,
        cpp_sources: Any,
        cuda_sources: Any = None,
        sycl_sources: Any = None,
        functions: Any = None,
        *,
        with_pytorch_error_handling: bool = True,
        use_pch: bool = False,
        no_implicit_headers: bool = False,
        **options: Any,
    ) -> Any:
        if sycl_sources:
            if functions is not None:
                self.recorder.refuse("SYCL sources")
            functions = sycl_sources  # Where it was before PyTorch 2.7.
        bindings = [] if functions is None else bindings_of(functions, with_pytorch_error_handling)
        cpp_headers, cuda_headers = ([], []) if no_implicit_headers else (CPP_HEADERS, CUDA_HEADERS)
        units = [{"device": False, **self.joined(cpp_headers, listed(cpp_sources), bindings)}]
        if cuda_sources:
            units.append({"device": True, **self.joined(cuda_headers, listed(cuda_sources), [])})
        return self.build(name, units, options)

    def joined(self, before: list[str], texts: list[str], after: list[str]) -> Message:
        """Lines that the module did not write belong to its call."""
        text = "\n".join([*before, *texts, *after])
        call = self.recorder.place().get("line", 1)
        own = [line for one in texts for line in self.lines.lines_of(one, call)]
        return {"text": text, "lines": [call] * len(before) + own + [call] * len(after)}

    def build(self, name: str, units: list[Message], options: dict[str, Any]) -> Any:
        for option in sorted(options.keys() - LOAD_OPTIONS):
            raise TypeError(f"got an unexpected keyword argument '{option}'")
        request = {"request": "build", "name": name, "sources": units, **flag_fields(options)}
        key = repr(request)
        if key not in self.built:
            reply = self.recorder.connection.ask(request | self.recorder.place())
            if "error" in reply:
                message = f"Error building extension '{name}': {reply['error']}"
                raise HostError(message, {"build": reply["build"]} if "build" in reply else {})
            self.built[key] = Library(self.origins, reply["library"]).load(name, reply["binary"])
        return self.built[key] if options.get("is_python_module", True) else f"{name}.so"
