import torch
import torch.nn.functional as F


def forward(
    x: torch.Tensor, residual: torch.Tensor, gain: torch.Tensor, eps: float
) -> tuple[torch.Tensor, torch.Tensor]:
    residual += x
    return F.rms_norm(residual, gain.shape, gain, eps), residual
