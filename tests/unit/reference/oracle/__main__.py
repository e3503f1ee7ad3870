"""Answers FOLDER/requests.json: draws each request's inputs, and computes its output in fp64.

Request N gets the raw files N.input0, N.input1, ... and N.output.
"""

import inspect
import json
import sys
from pathlib import Path

import torch

from . import level1, level2, level3, llm

FOLDERS = {"level1": level1, "level2": level2, "level3": level3, "llm": llm}
DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "int32": torch.int32, "int64": torch.int64}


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
    return distributions[kind]().to(DTYPES[tensor["dtype"]])


def save(tensor, path):
    file = torch.from_file(str(path), shared=True, size=tensor.numel(), dtype=tensor.dtype)
    file.copy_(tensor.flatten())


def answer(request, stem):
    folder, name = request["task"].split("/")
    function = getattr(FOLDERS[folder], name)
    inputs = [draw(tensor) for tensor in request["inputs"]]
    dims = {dim: request["dims"][dim] for dim in inspect.getfullargspec(function).kwonlyargs}
    output = function(*(x.double() if x.is_floating_point() else x for x in inputs), **dims)
    if list(output.shape) != request["shape"]:
        sys.exit(f"{request['task']}: gives {list(output.shape)}, not {request['shape']}")
    for i, x in enumerate(inputs):
        save(x, f"{stem}.input{i}")
    save(output, f"{stem}.output")


def main(folder):
    torch.set_default_dtype(torch.float64)
    torch.set_grad_enabled(False)
    torch.set_num_threads(1)
    torch.manual_seed(1)
    for number, request in enumerate(json.loads((folder / "requests.json").read_text())):
        answer(request, folder / str(number))


main(Path(sys.argv[1]))
