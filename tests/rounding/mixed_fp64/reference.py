import torch


def forward(x: torch.Tensor, w: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return x * torch.exp(w), x * torch.sigmoid(x.float())
