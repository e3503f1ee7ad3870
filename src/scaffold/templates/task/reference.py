import torch


# Takes the inputs of config.yaml in order, and returns its outputs. A parameter named after a dim,
# such as `D: int`, gets that dim's value.
def forward(x: torch.Tensor, scale: torch.Tensor) -> torch.Tensor:
    return torch.relu(x * scale)
