import torch
import torch.nn.functional as F


def deal_pages(
    q: torch.Tensor,
    k_cache: torch.Tensor,
    v_cache: torch.Tensor,
    page_table: torch.Tensor,
    lengths: torch.Tensor,
    shortest: int,
    step: int,
) -> tuple[torch.Tensor, ...]:
    """What lies past a sequence's end is stale: other pages, with other keys."""
    pages = torch.randperm(k_cache.size(0)).view(page_table.shape)
    lengths = shortest + step * torch.randperm(lengths.numel())
    return q, k_cache, v_cache, pages.int(), lengths.int()


def forward(
    q: torch.Tensor,
    k_cache: torch.Tensor,
    v_cache: torch.Tensor,
    page_table: torch.Tensor,
    lengths: torch.Tensor,
) -> torch.Tensor:
    k = k_cache[page_table].flatten(1, 2).transpose(1, 2)
    v = v_cache[page_table].flatten(1, 2).transpose(1, 2)
    exists = torch.arange(k.size(2), device=q.device) < lengths.view(-1, 1, 1, 1)
    # The query heads that share a key head take the place of positions.
    groups = q.unflatten(1, (k.size(1), -1))
    return F.scaled_dot_product_attention(groups, k, v, attn_mask=exists).flatten(1, 2)
