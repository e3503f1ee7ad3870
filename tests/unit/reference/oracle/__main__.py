"""Answers FOLDER/requests.json: draws each request's inputs, and computes its outputs in fp64.

Request N gets the raw files N.input0, N.input1, ... and N.output0, N.output1, ...
Outputs have their declared types, but that floats of 16 bits or more are fp64.
"""

import importlib
import inspect
import json
import sys
from pathlib import Path

import torch

DTYPES = {
    "fp32": torch.float32,
    "bf16": torch.bfloat16,
    "int32": torch.int32,
    "int64": torch.int64,
    "fp8_e4m3": torch.float8_e4m3fn,
    "e8m0": torch.uint8,
    "fp4x2": torch.uint8,
}


def draw(tensor):
    shape, (kind, first, second) = tensor["shape"], tensor["init"]
    distributions = {
        "normal": lambda: first + second * torch.randn(shape),
        "uniform": lambda: first + (second - first) * torch.rand(shape),
        "randint": lambda: torch.randint(int(first), int(second), shape),
        "identity": lambda: torch.eye(*shape[-2:]).expand(shape),
        "zeros": lambda: torch.zeros(shape),
        "either": lambda: torch.where(torch.rand(shape) < 0.5, first, second),
        "causal": lambda: torch.where(torch.ones(shape).tril() > 0, first, second),
    }
    if tensor["dtype"] == "fp4x2":
        return torch.randint(256, shape)
    values = distributions[kind]()
    return values.log2() + 127 if tensor["dtype"] == "e8m0" else values


def as_declared(tensors, declared):
    return [x.to(DTYPES[tensor["dtype"]]) for x, tensor in zip(tensors, declared, strict=True)]


def save(tensor, path):
    Path(path).touch()
    file = torch.from_file(path, shared=True, size=tensor.numel(), dtype=tensor.dtype)
    file.copy_(tensor.flatten())


def call(function, inputs, dims):
    wanted = {dim: dims[dim] for dim in inspect.getfullargspec(function).kwonlyargs}
    results = function(*(x.double() if x.is_floating_point() else x for x in inputs), **wanted)
    return results if isinstance(results, tuple) else (results,)


def answer(request, stem):
    folder, name = request["task"].split("/")
    module = importlib.import_module(f".{folder}", __package__)
    inputs = as_declared(map(draw, request["inputs"]), request["inputs"])
    if make_valid := getattr(module, f"{name}_inputs", None):
        inputs = as_declared(call(make_valid, inputs, request["dims"]), request["inputs"])
    for i, x in enumerate(inputs):
        save(x, f"{stem}.input{i}")

    outputs = call(getattr(module, name), inputs, request["dims"])
    for i, (output, declared) in enumerate(zip(outputs, request["outputs"], strict=True)):
        if list(output.shape) != declared["shape"]:
            sys.exit(f"{request['task']}: gives {list(output.shape)}, not {declared['shape']}")
        dtype = DTYPES[declared["dtype"]]
        is_widened = dtype.is_floating_point and dtype.itemsize > 1
        save(output.to(torch.float64 if is_widened else dtype), f"{stem}.output{i}")


def main(folder):
    torch.set_default_dtype(torch.float64)
    torch.set_grad_enabled(False)
    torch.set_num_threads(1)
    torch.manual_seed(1)
    for number, request in enumerate(json.loads((folder / "requests.json").read_text())):
        answer(request, folder / str(number))


main(Path(sys.argv[1]))
