def forward(x):
    return x.sum(-1).argmax(-1)


def chosen_sum(x, group):
    return x.sum(-1).gather(1, group[:, None])
