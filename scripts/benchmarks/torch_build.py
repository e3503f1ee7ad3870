"""Builds a GELU extension with PyTorch, and checks it once at each of the task's five sizes."""

import shutil
import sys
import tempfile
from pathlib import Path

import torch
from torch.utils.cpp_extension import load

SIZES = [(16777216,), (8192, 16384), (256, 1024, 1024), (32, 64, 512, 512), (4096, 32768)]

with tempfile.TemporaryDirectory() as folder:
    source = shutil.copy(sys.argv[1], Path(folder, "gelu.cu"))
    extension = load("gelu", [str(source)])  # type: ignore[no-untyped-call]
for size in SIZES:
    x = torch.randn(size, device="cuda")
    torch.testing.assert_close(extension.forward(x), torch.nn.functional.gelu(x))
