import torch


def forward(x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return x.sum(dim=1), (x * x).sum(dim=1)
