import torch


def forward(x: torch.Tensor) -> torch.Tensor:
    return torch.round(x * 256).clamp(0, 255).to(torch.uint8)
