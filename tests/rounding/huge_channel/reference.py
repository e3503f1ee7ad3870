import torch
import torch.nn.functional as F


def forward(x: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
    gain = torch.ones_like(bias)
    gain[0] = 1e6
    return F.layer_norm(x, x.shape[-1:], gain, bias)
