import torch


def forward(x: torch.Tensor, gain: torch.Tensor) -> torch.Tensor:
    y = x.float()
    return (y * torch.rsqrt((y * y).mean(dim=1, keepdim=True) + 1e-5) * gain.float()).to(x.dtype)
