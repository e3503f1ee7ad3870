import torch


def forward(a: torch.Tensor, b: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    y = a @ b
    return torch.relu(y - 3), y.clamp(0, 0.01)
