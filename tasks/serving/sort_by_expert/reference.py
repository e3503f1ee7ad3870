import torch
import torch.nn.functional as F


def draw_routes(experts: torch.Tensor, T: int, E: int, K: int) -> torch.Tensor:
    """A token's experts are distinct, and some experts are far more popular than others."""
    return (torch.randn(T, E) + 0.5 * torch.randn(E)).topk(K, dim=1).indices.int()


def forward(experts: torch.Tensor, E: int) -> tuple[torch.Tensor, torch.Tensor]:
    experts = experts.flatten()
    ends = torch.bincount(experts, minlength=E).cumsum(0)
    return experts.argsort().int(), F.pad(ends, (1, 0)).int()


def grouping(
    experts: torch.Tensor, routes: torch.Tensor, starts: torch.Tensor
) -> tuple[torch.Tensor, ...]:
    """Each place has a route to the right expert, and each route has one place."""
    existing = routes.clamp(0, routes.numel() - 1)
    return experts.flatten()[existing], routes.sort().values, starts
