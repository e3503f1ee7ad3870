"""A reference that calls much of the library. Run by Python, it prints what PyTorch gives."""

import math

import torch
import torch.nn.functional as F


def activations(x):
    return [
        F.relu(x), F.relu6(3 * x), F.silu(x), F.mish(x), F.selu(x), F.hardswish(x),
        F.hardsigmoid(x), F.elu(x, 2), F.celu(x), F.leaky_relu(x), F.hardtanh(x, max_val=2),
        F.threshold(x, 1, 7), F.rrelu(x), F.logsigmoid(x), F.softsign(x), F.tanhshrink(x),
        F.softmax(x, dim=1), F.log_softmax(x, -1), F.softmin(x, 2), F.softplus(x, beta=2),
        F.gelu(x), F.gelu(x, approximate="tanh"), F.glu(x), F.sigmoid(x), F.softshrink(x),
        F.dropout(x, 0.2, training=False), F.dropout2d(x, 0), F.alpha_dropout(x),
    ]  # fmt: skip


def layers(x):
    c, w, line, cube = x[0, :, 0, 0], x[:, :, :3, :3], x[0], x[None]
    return [
        F.batch_norm(x, c, c.abs() + 1, c, -c), F.batch_norm(x, None, None, training=True),
        F.instance_norm(x, weight=c), F.group_norm(x, 2, c, eps=1), F.layer_norm(x, x.shape[1:]),
        F.layer_norm(x, (6,), bias=x[0, 0, 0]), F.rms_norm(x, [6], eps=1e-3), F.normalize(x),
        F.max_pool1d(line, 2), F.max_pool2d(x, (2, 3), 1, padding=1), F.max_pool3d(cube, 2),
        F.avg_pool1d(line, 3), F.avg_pool2d(x, 2, stride=(1, 2)), F.avg_pool3d(cube, 2),
        F.adaptive_max_pool1d(line, 2), F.adaptive_max_pool2d(x, 2), F.adaptive_avg_pool2d(x, 1),
        F.adaptive_max_pool3d(cube, (1, 2, 3)), F.conv1d(x[:, :, 0], w[:, :, 0]),
        F.conv2d(x, w, padding=1, stride=2), F.conv2d(x, w, padding="same"),
        F.conv_transpose2d(x[:, :2], w, stride=2), F.linear(x, x[0, 0], x[1, 0, 0]),
        F.pad(x, (1, 2), value=3), F.pad(x, [1, 1, 0, 1], mode="reflect"),
        F.embedding(torch.arange(3), x[0, 0]), F.one_hot(torch.arange(3), num_classes=5),
        F.fold(F.unfold(x, 2), (6, 6), 2), F.interpolate(x, scale_factor=2),
        F.interpolate(x, size=(4, 9), mode="bilinear", align_corners=True),
        F.scaled_dot_product_attention(x, x, x, is_causal=True), F.cosine_similarity(x, 1 - x),
        F.scaled_dot_product_attention(x, x[:, :2], x[:, 2:], scale=1, enable_gqa=True),
    ]  # fmt: skip


def losses(x):
    a, b, t = x[0, 0], x[1, 1], torch.arange(6) % 4
    p, sign = b.sigmoid(), b[0].sign()
    return [
        F.cross_entropy(a, t), F.cross_entropy(a, t, ignore_index=1, label_smoothing=0.1),
        F.nll_loss(a, t, reduction="sum"), F.mse_loss(a, b, reduction="none"), F.l1_loss(a, b),
        F.soft_margin_loss(a, b), F.smooth_l1_loss(a, b, beta=2), F.huber_loss(a, b, delta=2),
        F.binary_cross_entropy(a.sigmoid(), p), F.binary_cross_entropy_with_logits(a, p),
        F.hinge_embedding_loss(a[0], sign), F.cosine_embedding_loss(a, b, sign),
        F.margin_ranking_loss(a[0], a[1], sign), F.triplet_margin_loss(a, b, p),
        F.multi_margin_loss(a, t), F.kl_div(a, p, reduction="batchmean"),
    ]  # fmt: skip


def general(x):
    a = x[0, 0]
    batch, _, height, _ = x.shape
    return [
        a.T @ a, 1 - x, 2 / (x.abs() + 1), 2**x, -(x**2), x.view(batch, height, -1).sum(dim=(0, 2)),
        x.max(dim=1).values, x.var(dim=1, unbiased=False), torch.einsum("ij,kj->ik", a, a),
        x.masked_fill(~(x > 0), float("-inf")).exp(), x.clamp(min=-math.inf, max=math.pi),
        torch.where(x > 0, x, 0.5), torch.linalg.vector_norm(x, dim=1), torch.special.erfc(x),
        torch.fft.rfft(x).abs(), torch.norm(x), torch.norm(x, p=1, dim=(1, 2), keepdim=True),
        torch.cdist(a, a + 1), torch.tensordot(a, a, dims=1), torch.tril(torch.ones(3, 3)),
        x * math.prod(x.shape) / math.sqrt(height) * math.log2(8), x.to(torch.long) // 2,
        x * torch.finfo(torch.bfloat16).eps, x * torch.finfo(torch.float16).min,
        x * (torch.finfo(x.dtype).max * torch.finfo(x.dtype).tiny), x[..., None, 1::2],
        torch.cat(x.chunk(2, dim=1), dim=-1), torch.sqrt(torch.tensor(2.0)) * x,
    ]  # fmt: skip


def digest(y):
    weights = torch.arange(y.numel(), dtype=torch.float64).cos()
    return (y.flatten() * weights).sum().float()


class Counter:
    STEP = 2

    def __init__(self, start=1):
        self.count, self.finish = start, F.relu

    def __call__(self, x):
        self.count += self.STEP
        return self.finish(x) * self.count


class Block(torch.nn.Module):
    """Its constant is not the global of that name."""

    STEP = 3

    def __init__(self, width):
        super().__init__()
        self.norm = torch.nn.LayerNorm(width, eps=0.5)
        self.project = torch.nn.Linear(width, 3, bias=False)
        self.register_buffer("shift", torch.arange(3))

    def scaled(self, x):
        return x * STEP + self.STEP

    def forward(self, x):
        return self.scaled(self.project(self.norm(x))) + self.shift


STEP = 5


def objects(x):
    first, second, block = Counter(), Counter(start=7), Block(6).to(x.device).eval()
    block.project.weight = torch.nn.Parameter(x[0, 0, :3])
    name = "abs"
    return [first(x), first(x), second(x), block(x), Block.scaled(block, getattr(x, name)())]


def draws(x):
    own = torch.Generator(device=x.device).manual_seed(3)
    torch.manual_seed(4)
    return [
        torch.randn(2, 9, generator=own), torch.rand(7), x.clone().uniform_(0, 2, generator=own),
        torch.distributions.Cauchy(1, 2).sample((5,)), torch.nn.Linear(4, 2)(x[0, 0, :, :4]),
    ]  # fmt: skip


def forward(x):
    groups = (activations, layers, losses, general, objects, draws)
    return torch.stack([digest(y) for group in groups for y in group(x)])


if __name__ == "__main__":
    print(*forward(((torch.arange(288) * 37 % 101 - 50) / 16).view(2, 4, 6, 6)).tolist())
