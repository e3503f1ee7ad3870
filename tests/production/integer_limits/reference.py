import torch


def at_the_limits(a, b):
    limits = torch.iinfo(torch.int64)
    return a, torch.where(torch.rand(b.shape) < 0.5, b + limits.min, b + limits.max)


def forward(a, b):
    return a // 2, b // 2
