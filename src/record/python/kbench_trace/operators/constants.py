"""Keeps the values of small tensors that depend on no input, so that the host can read them."""

from typing import Any

import torch

from ..memory import CPU, MOST_KNOWN_ELEMENTS, Memory, View, replaced
from ..tape import Call
from ..weights.origins import Origins


def run_on_values(op: Any, arguments: Any, changed: dict[Memory, torch.UntypedStorage]) -> Any:
    def with_values(view: View) -> torch.Tensor:
        values = changed.get(view.memory, view.memory.values)
        assert values is not None
        return view.over(values)

    on_host = replaced(arguments, torch.device, lambda _: CPU)
    args, kwargs = replaced(on_host, View, with_values)
    return op(*args, **kwargs)


def follow_values(call: Call) -> None:
    op, operands, writes, results = call.op, call.operands, call.writes, call.results
    changed: dict[Memory, torch.UntypedStorage] = {}
    if (
        operands
        and all(view.memory.values is not None for view in operands)
        and all(view.elements <= MOST_KNOWN_ELEMENTS for view in results if view)
        and torch.Tag.nondeterministic_seeded not in op.tags
    ):
        try:
            changed = {view.memory: copy_of_values(view.memory) for view in writes}
            real = run_on_values(op, call.arguments, changed)
            for view, one in zip(results, flattened(real), strict=True):
                if view and one is not None:
                    values = torch.empty(view.memory.size, dtype=torch.uint8).untyped_storage()
                    view.over(values).copy_(one)
                    view.memory.values = values
        except (RuntimeError, IndexError):  # The device has its own say on these arguments.
            changed = {}
    for view in writes:
        view.memory.values = changed.get(view.memory)


def copy_of_values(memory: Memory) -> torch.UntypedStorage:
    values: Any = memory.values
    copy: torch.UntypedStorage = values.clone()
    return copy


def flattened(results: Any) -> list[torch.Tensor | None]:
    """Every tensor that an operator returns. One that is undefined is None."""
    if isinstance(results, list | tuple):
        return [tensor for one in results for tensor in flattened(one)]
    return [results] if results is None or isinstance(results, torch.Tensor) else []


def read_values(origins: Origins, view: View, call: str) -> torch.Tensor:
    """A plain copy."""
    if not view.elements:
        return torch.empty(view.shape, dtype=view.dtype)
    if not origins.note_host_read(view.memory):
        origins.tape.recorder.refuse(f"{call}, which needs a tensor's values on the host")
    return view.over(copy_of_values(view.memory))
