import torch


def make_inputs(keys, slots, cache, scores, S: int, T: int):
    return keys, torch.randperm(S)[:T], cache, scores


def forward(keys, slots, cache, scores):
    cache.view(torch.uint8)[slots] = keys.to(cache.dtype).view(torch.uint8)
    return cache, scores.topk(2).indices.int()


def what_matters(keys, slots, old_cache, scores, cache, best):
    return cache, scores.gather(1, best.long()), best[:, 0] != best[:, 1]
