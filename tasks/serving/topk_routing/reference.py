import torch


def forward(logits: torch.Tensor, K: int) -> tuple[torch.Tensor, torch.Tensor]:
    best, experts = logits.topk(K, dim=1)
    return best.float().softmax(dim=1), experts.int()


def merit(
    logits: torch.Tensor, weights: torch.Tensor, experts: torch.Tensor
) -> tuple[torch.Tensor, ...]:
    """Any expert may win a tie, but it must exist, and win only once."""
    existing = experts.clamp(0, logits.size(1) - 1)
    repeats = (experts.unsqueeze(1) == experts.unsqueeze(2)).sum(dim=2) > 1
    return weights, logits.gather(1, existing.long()), (experts != existing) | repeats
