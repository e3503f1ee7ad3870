"""The level4 tasks, as stacks of level 3's blocks."""

from torch.nn import functional

from .level3 import minigpt_block


def gpt2(ids, wte, wpe, *weights, heads):
    *stacked, gamma, beta = weights
    x = wte[ids] + wpe[: ids.shape[1]]
    for layer in zip(*stacked, strict=True):
        x = minigpt_block(x, *layer, heads=heads)
    return functional.layer_norm(x, gamma.shape, gamma, beta) @ wte.T
