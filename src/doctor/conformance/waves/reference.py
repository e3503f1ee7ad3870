import torch


def forward(x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    size = torch.abs(x)
    return size.sum(1), torch.amax(size, [1]), (x > 0).sum(1)
