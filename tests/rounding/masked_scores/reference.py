import torch


def forward(
    x: torch.Tensor, draw: torch.Tensor, mask: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
    y = x / 3
    infinite = y.masked_fill(draw < 0.5, float("-inf"))
    lowest = y.masked_fill(draw < 0.9, torch.finfo(torch.float32).min)
    sentinel = y.clone()
    sentinel[0, 0] = 1e30
    return infinite, lowest, sentinel, y + mask
