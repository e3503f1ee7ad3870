import torch
import torch.nn.functional as F


def cut_sequences(
    q: torch.Tensor,
    k: torch.Tensor,
    v: torch.Tensor,
    starts: torch.Tensor,
    shortest: int,
    step: int,
) -> tuple[torch.Tensor, ...]:
    lengths = shortest + step * torch.randperm(starts.numel() - 1)
    return q, k, v, F.pad(lengths.cumsum(0), (1, 0)).int()


def attend(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    q, k, v = (x.transpose(0, 1).unsqueeze(0) for x in (q, k, v))
    heads = F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)
    return heads[0].transpose(0, 1)


def forward(
    q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, starts: torch.Tensor
) -> torch.Tensor:
    lengths = [length for length in starts.diff().tolist() if length > 0]
    sequences = zip(q.split(lengths), k.split(lengths), v.split(lengths), strict=True)
    return torch.cat([attend(*sequence) for sequence in sequences])
