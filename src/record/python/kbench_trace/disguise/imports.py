"""The module's own imports. PyTorch's go on as usual."""

import builtins
import math
from typing import Any

import torch

from ..recorder import Recorder

# KernelBench runs a module in its problem's namespace, so some do not import these.
PROBLEM_IMPORTS = {"math": math, "torch": torch, "nn": torch.nn, "F": torch.nn.functional}
# They reach the device by themselves.
UNRECORDABLE = set(
    """apex cuda cupy cutlass deepspeed flash_attn flashinfer helion jax mamba_ssm numba nvmath
    pycuda taichi tensorrt tilelang transformer_engine triton warp xformers""".split()
)
# A machine that runs such modules is likely to have these.
COMMON = set(
    """einops ninja numpy opt_einsum packaging pandas scipy setuptools timm torchaudio torchvision
    tqdm transformers yaml""".split()
)


def builtins_for_module(recorder: Recorder) -> dict[str, Any]:
    def import_module(name: str, *args: Any, **kwargs: Any) -> Any:
        package = name.partition(".")[0]
        if package in UNRECORDABLE:
            recorder.refuse(f"import {package}")
        try:
            return builtins.__import__(name, *args, **kwargs)
        except ModuleNotFoundError as error:
            if error.name in COMMON:
                recorder.refuse(f"import {error.name}, which this Python does not have")
            raise

    return {**vars(builtins), "__import__": import_module}
