import torch


def near_ties(x, step: float):
    x[:8] = (torch.randint(-40, 40, (8,)) + 0.5) * step
    return x


def forward(x, step: float):
    return torch.round(x / torch.full_like(x, step)) * step
