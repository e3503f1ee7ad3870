"""An operator's result on the meta device, with short cuts where PyTorch's own way is slow."""

from typing import Any

import torch
from torch.utils._pytree import tree_leaves, tree_map_only

RECURRENT = {"lstm", "gru", "rnn_tanh", "rnn_relu"}
# A network calls these many times on the same shapes, and each returns a new tensor.
REPEATED = set(
    "linear addmm conv2d matmul cat add mul pow where layer_norm softmax tanh sigmoid gelu"
    " scaled_dot_product_attention".split()
)

Layout = tuple[torch.Size, tuple[int, ...], torch.dtype]
known_layouts: dict[str, Layout] = {}


def recurrent_result(args: Any) -> tuple[torch.Tensor, ...]:
    """PyTorch would take every step of the sequence."""
    sequence, states, bidirectional = args[0], tree_leaves(args[1]), args[7]
    width = states[0].shape[-1] * (2 if bidirectional else 1)
    return (sequence.new_empty(*sequence.shape[:2], width), *map(torch.empty_like, states))


def result_on_meta(name: str, operator: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    tensors = [one for one in tree_leaves((args, kwargs)) if isinstance(one, torch.Tensor)]
    if tensors and not any(tensor.is_meta for tensor in tensors):
        # Literals keep their values, wherever they are sent.
        on_host = tree_map_only(torch.device, lambda _: torch.device("cpu"), (args, kwargs))
        return operator(*on_host[0], **on_host[1])
    if name in RECURRENT and operator._overloadname == "input":
        return recurrent_result(args)
    if name in ("relu_", "hardtanh_"):
        return args[0]
    if name == "relu" or (name == "batch_norm" and is_plain_batch_norm(args)):
        return torch.empty_like(args[0])
    if not tensors and any(argument.name == "device" for argument in operator._schema.arguments):
        kwargs = {**kwargs, "device": torch.device("meta")}
    args, kwargs = tree_map_only(torch.device, lambda _: torch.device("meta"), (args, kwargs))
    args = tree_map_only(torch.Tensor, lambda one: one.to("meta") if one.dim() else one, args)
    if name not in REPEATED:
        return operator(*args, **kwargs)
    key = repr((operator, tree_map_only(torch.Tensor, layout_of, (args, kwargs))))
    if key not in known_layouts:
        known_layouts[key] = layout_of(operator(*args, **kwargs))
    shape, strides, dtype = known_layouts[key]
    return torch.empty_strided(shape, strides, dtype=dtype, device="meta")


def layout_of(tensor: torch.Tensor) -> Layout:
    return tensor.shape, tensor.stride(), tensor.dtype


def is_plain_batch_norm(args: Any) -> bool:
    sized = args[1] if args[3] is None else args[3]
    return sized is not None and sized.shape == args[0].shape[1:2]
