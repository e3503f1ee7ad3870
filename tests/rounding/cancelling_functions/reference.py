import torch
import torch.nn.functional as F


def forward(
    x: torch.Tensor,
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
    return 1 - torch.cos(x), x - torch.sin(x), torch.log1p(x.abs()), torch.tanh(x), F.elu(x)
