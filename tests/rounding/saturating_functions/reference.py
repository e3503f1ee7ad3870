import torch
import torch.nn.functional as F


def forward(x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
    return torch.sigmoid(x), F.softplus(x), F.mish(x), F.gelu(x, approximate="tanh")
