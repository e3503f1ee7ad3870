import torch


def product_twice(pair: torch.Tensor, start: torch.Tensor) -> torch.Tensor:
    # Not matmul, so that no BLAS library has to load.
    wide = pair.float()
    total = start + (wide[0].unsqueeze(1) * wide[1].unsqueeze(0)).sum(2)
    return torch.stack([total, total])


def forward(
    h: torch.Tensor, b: torch.Tensor, f: torch.Tensor, start: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    return product_twice(h, start), product_twice(b, start), product_twice(f, start)
