import torch


def forward(x: torch.Tensor, steps: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return x.cumsum(dim=1), steps.cumsum(dim=1)
