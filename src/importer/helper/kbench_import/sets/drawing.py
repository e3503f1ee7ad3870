"""What a definition's prepare() calls. Those that it needs are copied into its reference."""

import math

import torch


def shares(total: int, count: int) -> torch.Tensor:
    """Uneven, but not so much that the work changes from one draw to the next."""
    ends = (torch.rand(count, dtype=torch.float64) + 0.5).cumsum(0)
    ends = (ends / ends[-1] * total).round().long()
    return torch.diff(ends, prepend=ends.new_zeros(1))


def lengths_from(least: torch.Tensor, total: int) -> torch.Tensor:
    """Each is at least `least`, and they sum to `total`."""
    return least + shares(total - int(least.sum()), len(least))


def offsets_of(lengths: torch.Tensor, like: torch.Tensor) -> torch.Tensor:
    return torch.cat([lengths.new_zeros(1), lengths.cumsum(0)]).to(like.dtype)


def last_page_lengths(
    tokens: torch.Tensor, pages: torch.Tensor, page_size: int, like: torch.Tensor
) -> torch.Tensor:
    """With these, each sequence's pages hold at least its tokens."""
    least = (tokens - (pages - 1) * page_size).clamp(min=1)
    lengths = torch.ones_like(like)
    lengths[: len(least)] = least + torch.randint(1 << 30, least.shape) % (page_size + 1 - least)
    return lengths


def distinct_indices(count: int, like: torch.Tensor) -> torch.Tensor:
    """They repeat only once all `count` are used."""
    order = torch.randperm(count).repeat(math.ceil(like.numel() / count))
    return order[: like.numel()].view(like.shape).to(like.dtype)


def selections(count: int, like: torch.Tensor, is_padded: bool) -> torch.Tensor:
    """Distinct in each row, which ends in -1 or in repeats if `count` is too few."""
    places = torch.arange(like.shape[-1])
    chosen = torch.rand(*like.shape[:-1], count).argsort(-1)[..., places % count]
    return (chosen.masked_fill(places >= count, -1) if is_padded else chosen).to(like.dtype)
