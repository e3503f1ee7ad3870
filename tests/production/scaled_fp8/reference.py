import torch

FP4 = [0, 0.5, 1, 1.5, 2, 3, 4, 6, 0, -0.5, -1, -1.5, -2, -3, -4, -6]


def forward(x, scale, pairs, power, fp8):
    codes = pairs.view(torch.uint8).long()
    values = torch.tensor(FP4)[torch.stack([codes % 16, codes // 16], -1).flatten(1)]
    return (x.float() * scale).to(fp8), values * power.float()
