import torch


def positive_definite(a, N: int):
    return a @ a.T + N * torch.eye(N)


def forward(a):
    return torch.linalg.cholesky(a)
