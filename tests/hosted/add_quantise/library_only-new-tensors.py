# PyTorch does all of it, and leaves the residual as it was.
import torch


class ModelNew(torch.nn.Module):
    def forward(
        self, x: torch.Tensor, residual: torch.Tensor, bias: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        total = residual + x + bias.float()
        return total, total.to(bias.dtype)
