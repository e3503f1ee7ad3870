import torch


def forward(x: torch.Tensor, w: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return 0.1 * x.sum(dim=1), x @ w
