import torch


def choose_slots(
    k: torch.Tensor,
    v: torch.Tensor,
    slots: torch.Tensor,
    k_cache: torch.Tensor,
    v_cache: torch.Tensor,
    padding: int,
) -> tuple[torch.Tensor, ...]:
    tokens = slots.numel()
    distinct = torch.randperm(k_cache.size(0) * k_cache.size(1))[:tokens]
    return k, v, distinct.masked_fill(torch.randperm(tokens) < padding, -1), k_cache, v_cache


def forward(
    k: torch.Tensor,
    v: torch.Tensor,
    slots: torch.Tensor,
    k_cache: torch.Tensor,
    v_cache: torch.Tensor,
) -> tuple[torch.Tensor, torch.Tensor]:
    tokens = torch.nonzero(slots >= 0).squeeze(1)
    targets = slots[tokens]
    k_cache.flatten(0, 1).index_copy_(0, targets, k[tokens])
    v_cache.flatten(0, 1).index_copy_(0, targets, v[tokens])
    return k_cache, v_cache
