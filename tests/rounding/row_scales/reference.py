import torch


def forward(a: torch.Tensor, b: torch.Tensor, level: torch.Tensor) -> torch.Tensor:
    return (a * torch.exp(level)) @ b
