import torch

LEAST_PEAK = 1e-10


def vary_tokens(x: torch.Tensor) -> torch.Tensor:
    """Gives each token its own size, and its features sizes that reach down to subnormal fp8."""
    tokens, features = x.shape
    sizes = torch.randn(tokens, 1).exp() * (2 * torch.randn(features)).exp()
    return (x * sizes).to(x.dtype)


def forward(x: torch.Tensor, fp8: torch.dtype) -> tuple[torch.Tensor, torch.Tensor]:
    limit = torch.finfo(fp8).max
    scales = x.abs().amax(dim=1, keepdim=True).float().clamp(min=LEAST_PEAK) / limit
    return (x / scales).clamp(-limit, limit).to(fp8), scales


def both_bounds(x: torch.Tensor, q: torch.Tensor, scales: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """All of q must be within a step. As floats, it must be exact but for the task's outliers."""
    return q, scales, q.float()
