import torch


def forward(x: torch.Tensor) -> torch.Tensor:
    return x * torch.exp(-0.25 * torch.arange(x.shape[1], device=x.device))
