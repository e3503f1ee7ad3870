"""Functions of torch that no operator provides as they are: `torch_norm` is `torch.norm`."""

from typing import Any, Iterable

import torch
from torch import Tensor

aten = torch.ops.aten


def torch_tensor(
    data: Any, *, dtype: Any = None, device: Any = None, requires_grad: bool = False
) -> Tensor:
    made = data.clone() if isinstance(data, Tensor) else data
    return torch.as_tensor(made, dtype, device)


def torch_as_tensor(data: Any, dtype: Any = None, device: Any = None) -> Tensor:
    if isinstance(data, Tensor):
        return aten.to(data, dtype=dtype, device=device)
    made = torch._tensor_of_data(data, dtype)  # type: ignore[attr-defined]
    return made if device is None else aten.to(made, device=device)


def torch_Size(sizes: Iterable = ()) -> tuple:
    return tuple(range(size, size + 1)[0] for size in sizes)


def torch_Generator(device: Any = None) -> Any:
    where = None if device is None else torch.device(device)
    return torch._generator(where)  # type: ignore[attr-defined]


def torch_is_tensor(obj: Any) -> bool:
    return isinstance(obj, Tensor)


def torch_numel(input: Tensor) -> int:
    return input.numel()


def torch_norm(
    input: Tensor, p: Any = "fro", dim: Any = None, keepdim: bool = False, dtype: Any = None
) -> Tensor:
    assert p == "fro" or not isinstance(p, str), "use torch.linalg.matrix_norm for this norm"
    order = 2 if p is None or isinstance(p, str) else p
    return aten.linalg_vector_norm(input, order, dim, keepdim, dtype=dtype)


def torch_cdist(x1: Tensor, x2: Tensor, p: float = 2.0) -> Tensor:
    return aten.cdist(x1, x2, p, None)


def torch_tensordot(a: Tensor, b: Tensor, dims: Any = 2) -> Tensor:
    if isinstance(dims, int):
        assert dims >= 0, "tensordot takes no negative number of dims"
        return aten.tensordot(a, b, list(range(-dims, 0)), list(range(dims)))
    return aten.tensordot(a, b, dims[0], dims[1])


def torch_split(tensor: Tensor, split_size_or_sections: Any, dim: int = 0) -> tuple:
    return tuple(aten.split(tensor, split_size_or_sections, dim))


def torch_nonzero(input: Tensor, *, as_tuple: bool = False) -> Any:
    return tuple(aten.nonzero_numpy(input)) if as_tuple else aten.nonzero(input)


def torch_stft(
    input: Tensor,
    n_fft: int,
    hop_length: Any = None,
    win_length: Any = None,
    window: Any = None,
    center: bool = True,
    *more: Any,
    **options: Any,
) -> Tensor:
    return aten.stft.center(input, n_fft, hop_length, win_length, window, center, *more, **options)


def asked_for(results: tuple, inverse: bool, counts: bool) -> Any:
    values, *extras = results
    wanted = [extra for extra, asked in zip(extras, (inverse, counts), strict=True) if asked]
    return (values, *wanted) if wanted else values


def torch_unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: Any = None,
) -> Any:
    flags = (return_inverse, return_counts)
    if dim is None:
        return asked_for(aten._unique2(input, sorted, *flags), *flags)
    return asked_for(aten.unique_dim(input, dim, sorted, *flags), *flags)


def torch_unique_consecutive(
    input: Tensor, *, return_inverse: bool = False, return_counts: bool = False, dim: Any = None
) -> Any:
    flags = (return_inverse, return_counts)
    return asked_for(aten.unique_consecutive(input, *flags, dim), *flags)
