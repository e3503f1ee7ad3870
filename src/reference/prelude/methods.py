"""The methods of a tensor that are no operator, or take other arguments than theirs."""

from typing import Any, Callable

import torch
from torch import Tensor

aten = torch.ops.aten


def cast_to(dtype: torch.dtype) -> Callable:
    return lambda self, *, memory_format=None: aten.to(self, dtype, memory_format=memory_format)


tensor_bool = cast_to(torch.bool)
tensor_byte = cast_to(torch.uint8)
tensor_char = cast_to(torch.int8)
tensor_short = cast_to(torch.int16)
tensor_int = cast_to(torch.int32)
tensor_long = cast_to(torch.int64)
tensor_half = cast_to(torch.float16)
tensor_bfloat16 = cast_to(torch.bfloat16)
tensor_float = cast_to(torch.float32)
tensor_double = cast_to(torch.float64)
tensor_cfloat = cast_to(torch.complex64)
tensor_cdouble = cast_to(torch.complex128)

tensor_norm = torch.norm
tensor_nonzero = torch.nonzero
tensor_stft = torch.stft
tensor_unique = torch.unique
tensor_unique_consecutive = torch.unique_consecutive


def tensor_to(self: Tensor, *where: Any, **options: Any) -> Tensor:
    if len(where) == 1 and isinstance(where[0], (str, torch.device)):
        return aten.to(self, device=where[0], **options)
    return aten.to(self, *where, **options)


def tensor_type(self: Tensor, dtype: torch.dtype) -> Tensor:
    return aten.to(self, dtype)


def tensor_cpu(self: Tensor) -> Tensor:
    return aten.to(self, device="cpu")


def tensor_cuda(self: Tensor) -> Tensor:
    return aten.to(self, device="cuda")


def tensor_size(self: Tensor, dim: Any = None) -> Any:
    return self.shape if dim is None else self.shape[dim]


def tensor_stride(self: Tensor, dim: Any = None) -> Any:
    strides = tuple([aten.stride(self, i) for i in range(self.ndim)])
    return strides if dim is None else strides[dim]


def tensor_dim(self: Tensor) -> int:
    return self.ndim


tensor_ndimension = tensor_dim


def tensor_nelement(self: Tensor) -> int:
    return self.numel()


def tensor_element_size(self: Tensor) -> int:
    return self.itemsize


def tensor_is_contiguous(self: Tensor, memory_format: Any = torch.contiguous_format) -> bool:
    return torch._is_contiguous(self, memory_format)  # type: ignore[attr-defined]


def tensor_split(self: Tensor, split_size: Any, dim: int = 0) -> tuple:
    return torch.split(self, split_size, dim)


def tensor_new_tensor(self: Tensor, data: Any, dtype: Any = None, device: Any = None) -> Tensor:
    return torch.tensor(data, dtype=dtype or self.dtype, device=device or self.device)
