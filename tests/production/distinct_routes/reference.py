import torch


def route(experts, weights, T: int, K: int, E: int):
    return torch.rand(T, E).topk(K).indices.int(), weights


def forward(experts, weights, T: int, E: int):
    return torch.zeros(T, E).scatter_add(1, experts.long(), weights)
