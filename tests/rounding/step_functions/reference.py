import torch


def forward(
    x: torch.Tensor, y: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor, torch.Tensor]:
    return torch.sign(x), torch.floor(x), torch.where(x > y, y, 0.0), x.argmax(dim=1)
