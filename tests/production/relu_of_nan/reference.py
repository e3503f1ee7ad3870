import torch


def with_nans(x):
    return x.masked_fill(torch.rand_like(x) < 0.1, float("nan"))


def forward(x):
    return torch.relu(x)
