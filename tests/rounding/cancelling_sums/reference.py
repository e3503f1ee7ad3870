import torch


def forward(x: torch.Tensor, step: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return (x + step).sum(dim=1) - x.sum(dim=1), x - x.mean(dim=1, keepdim=True)
