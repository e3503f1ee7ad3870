"""An operator's results on the meta device, laid out as a GPU lays them out."""

from dataclasses import dataclass
from typing import Any

import torch
from torch._prims_common import suggest_memory_format

from ..memory import META, note_of, replaced, tensors_in

RECURRENT = {"lstm", "gru", "rnn_tanh", "rnn_relu"}
CONVOLUTIONS = set("convolution conv2d conv3d conv_transpose2d conv_transpose3d".split())


@dataclass(frozen=True)
class Layout:
    dtype: torch.dtype
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    @staticmethod
    def of(tensor: torch.Tensor) -> "Layout":
        return Layout(tensor.dtype, tuple(tensor.shape), tensor.stride())

    def tensor(self) -> torch.Tensor:
        return torch.empty_strided(self.shape, self.strides, dtype=self.dtype, device=META)


# Most of PyTorch's meta kernels are Python, and a module repeats its calls.
known_results: dict[tuple[Any, str], Any] = {}


def recurrent_results(args: Any) -> tuple[torch.Tensor, ...]:
    """PyTorch would take every step of the sequence."""
    sequence, states, bidirectional, batch_first = args[0], tensors_in(args[1]), args[7], args[8]
    sequence = sequence.transpose(0, 1) if batch_first else sequence
    output = sequence.new_empty(*sequence.shape[:2], states[0].shape[-1] * (1 + bidirectional))
    finals = [state.new_empty(state.shape) for state in states]
    return (output.transpose(0, 1) if batch_first else output, *finals)


def attention_result(query: torch.Tensor, result: torch.Tensor) -> torch.Tensor:
    """The fused kernels follow the query in 16 bits, and otherwise put the heads innermost."""
    if query.dim() != 4 or query.dtype == torch.float64:
        return result
    if query.dtype != torch.float32 and query.shape == result.shape:
        return torch.empty_like(query)
    if query.shape[-1] % 4:
        return result
    return result.new_empty(result.transpose(1, 2).shape).transpose(1, 2)


def is_plain_batch_norm(args: Any) -> bool:
    """Its decomposition takes milliseconds."""
    given = tensors_in(args[1:5])
    is_alike = all((one.shape, one.dtype) == (args[0].shape[1:2], args[0].dtype) for one in given)
    return len(given) == 4 and is_alike and bool(args[0].is_contiguous())


def compute(name: str, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    if name in RECURRENT and op._schema.overload_name == "input":
        return recurrent_results(args)
    if name == "batch_norm" and is_plain_batch_norm(args):
        return args[0].new_empty(args[0].shape)
    result = op(*args, **kwargs)
    if name == "scaled_dot_product_attention":
        return attention_result(args[0], result)
    if name in CONVOLUTIONS and args[0].dim() == args[1].dim():
        for order in map(suggest_memory_format, args[:2]):
            if order != torch.contiguous_format:
                return torch.empty_like(result, memory_format=order)
    return result


def on_its_own(result: torch.Tensor) -> torch.Tensor:
    """A new result may be part of a temporary, which the replay does not have."""
    return result if note_of(result) else torch.empty_like(result)


def results_on_meta(name: str, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    """Each is a view of an operand, and so has a note, or else is the whole of a new storage."""
    key = (op, repr(replaced((args, kwargs), torch.Tensor, Layout.of)))
    if key in known_results:
        return replaced(known_results[key], Layout, Layout.tensor)
    results = replaced(compute(name, op, args, kwargs), torch.Tensor, on_its_own)
    tensors = tensors_in(results)
    if tensors and not op._schema.is_mutable and not any(map(note_of, tensors)):
        known_results[key] = replaced(results, torch.Tensor, Layout.of)
    return results
