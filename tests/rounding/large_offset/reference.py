import torch


def forward(x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return x + 1000, x.sum(dim=1) + 1000
