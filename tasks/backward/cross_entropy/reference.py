import torch

aten = torch.ops.aten

IGNORED = -100
NO_REDUCTION = 0


def save_logsumexp(
    grad_loss: torch.Tensor, logits: torch.Tensor, label: torch.Tensor, lse: torch.Tensor
) -> tuple[torch.Tensor, ...]:
    return grad_loss, logits, label.masked_fill(label < 0, IGNORED), logits.float().logsumexp(1)


def forward(
    grad_loss: torch.Tensor, logits: torch.Tensor, label: torch.Tensor, lse: torch.Tensor
) -> torch.Tensor:
    log_p = logits - lse[:, None]
    grad = aten.nll_loss_backward(
        grad_loss, log_p, label, None, NO_REDUCTION, IGNORED, lse.new_zeros([])
    )
    return aten._log_softmax_backward_data(grad, log_p, 1, log_p.dtype).to(logits.dtype)
