"""The classes of torch.nn and torch.distributions: `nn_Linear` is `torch.nn.Linear`."""

import math
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor


class nn_Module:
    """Its tensors are made on the run's device, and nothing in it depends on training."""

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.forward(*arguments, **keywords)  # type: ignore[attr-defined]

    def to(self, device: Any) -> Any:
        assert isinstance(device, (str, torch.device)), "a module's to() takes only a device"
        return self

    def cuda(self) -> Any:
        return self

    def eval(self) -> Any:
        return self

    def register_buffer(self, name: str, tensor: Any, persistent: bool = True) -> None:
        setattr(self, name, tensor)


def nn_Parameter(data: Tensor, requires_grad: bool = True) -> Tensor:
    return data.detach()


class nn_Linear(nn_Module):
    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        def drawn(*shape: int) -> Tensor:
            bound = 1 / math.sqrt(in_features)
            return torch.empty(shape, device=device, dtype=dtype).uniform_(-bound, bound)

        self.in_features, self.out_features = in_features, out_features
        self.weight = drawn(out_features, in_features)
        self.bias = drawn(out_features) if bias else None

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(input, self.weight, self.bias)


class nn_LayerNorm(nn_Module):
    def __init__(
        self,
        normalized_shape: Any,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        is_one = isinstance(normalized_shape, int)
        self.normalized_shape = (normalized_shape,) if is_one else tuple(normalized_shape)
        self.eps = eps
        ones = torch.ones(self.normalized_shape, device=device, dtype=dtype)
        self.weight = ones if elementwise_affine else None
        self.bias = torch.zeros_like(ones) if elementwise_affine and bias else None

    def forward(self, input: Tensor) -> Tensor:
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)


class distributions_Cauchy:
    def __init__(self, loc: float, scale: float) -> None:
        assert all(isinstance(one, (int, float)) for one in (loc, scale)), "Cauchy takes numbers"
        self.loc, self.scale = loc, scale

    def sample(self, sample_shape: Any = ()) -> Tensor:
        return self.loc + torch.empty(sample_shape).cauchy_() * self.scale
