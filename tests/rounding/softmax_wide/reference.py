import torch


def forward(x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.softmax(x, dim=1), torch.log_softmax(x, dim=1)
