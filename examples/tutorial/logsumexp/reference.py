import torch


def forward(x: torch.Tensor) -> torch.Tensor:
    return torch.logsumexp(x, dim=1)
