import torch

aten = torch.ops.aten

EPS = 1e-5


def save_statistics(
    grad_out: torch.Tensor,
    x: torch.Tensor,
    gamma: torch.Tensor,
    mean: torch.Tensor,
    rstd: torch.Tensor,
) -> tuple[torch.Tensor, ...]:
    _, mean, rstd = aten.native_layer_norm(x, gamma.shape, None, None, EPS)
    return grad_out, x, gamma, mean, rstd


def forward(
    grad_out: torch.Tensor,
    x: torch.Tensor,
    gamma: torch.Tensor,
    mean: torch.Tensor,
    rstd: torch.Tensor,
) -> tuple[torch.Tensor, ...]:
    like_beta = gamma  # Only its shape is read.
    return aten.native_layer_norm_backward(
        grad_out, x, gamma.shape, mean, rstd, gamma, like_beta, [True, True, True]
    )
