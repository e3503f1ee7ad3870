"""Finds a module's own tensors, and binds them to the task's inputs."""

from collections.abc import Iterator
from typing import Any

import torch

from ..memory import Memory, contiguous_view, note_of, untraced
from .matching import Weight, match
from .origins import Origins


def watch_modules(origins: Origins, weight_names: list[str]) -> None:
    """Notes each tensor as a module takes it."""
    leaves = {name.rpartition(".")[2] for name in weight_names}
    new_parameter, set_attribute = torch.nn.Parameter.__new__, torch.nn.Module.__setattr__

    def parameter(cls: Any, data: Any = None, requires_grad: bool = True) -> Any:
        if isinstance(data, torch.Tensor):
            data = as_parameter_data(origins, data)
        return new_parameter(cls, data, requires_grad)

    def hold(tensor: Any, holder: str) -> None:
        if isinstance(tensor, torch.Tensor) and origins.tape.is_deferring:
            with untraced():
                origins.hold(origins.tape.adopt(tensor), holder)

    def attribute(module: torch.nn.Module, name: str, value: Any) -> None:
        if name in leaves:
            hold(value, "attribute")
        set_attribute(module, name, value)

    def draw(tensor: torch.Tensor, *_args: Any, **_kwargs: Any) -> torch.Tensor:
        return tensor.normal_()

    patches: list[tuple[Any, str, Any]] = [
        (torch.nn.Parameter, "__new__", staticmethod(parameter)),
        (torch.nn.Module, "__setattr__", attribute),
        # These compute with what they draw, which would look like work on a weight.
        *((torch.nn.init, name, draw) for name in ("trunc_normal_", "orthogonal_", "sparse_")),
    ]
    for owner, name, replacement in patches:
        setattr(owner, name, replacement)
    torch.nn.modules.module.register_module_buffer_registration_hook(
        lambda _module, _name, tensor: hold(tensor, "buffer")
    )


def as_parameter_data(origins: Origins, data: torch.Tensor) -> torch.Tensor:
    """A parameter is always on the meta device, so that moving it keeps its identity."""
    with untraced():
        view = origins.tape.adopt(data)
        origins.hold(view, "parameter")
        return data if data.is_meta else view.without_values(on_device=False)


def named_tensors(model: torch.nn.Module) -> Iterator[tuple[str, torch.Tensor]]:
    for prefix, part in model.named_modules(remove_duplicate=False):
        for name, value in (vars(part) | part._buffers | part._parameters).items():
            if isinstance(value, torch.Tensor):
                yield f"{prefix}.{name}".removeprefix("."), value


@untraced()
def bind_weights(
    origins: Origins, model: torch.nn.Module, weights: list[Weight], is_imported: bool
) -> set[int]:
    """Ends the constructor's steps. Gives the inputs that the module now holds."""
    tape = origins.tape
    held: list[Memory] = [memory for step in tape.waiting for memory in step.writes]
    held += [*tape.by_address.values(), *(origin.view.memory for origin in origins.all)]
    for name, tensor in named_tensors(model):
        if (note := note_of(tensor)) and note.memory.origin:
            note.memory.origin.names.append(name)
    in_use = {origin for memory in set(held) if memory.notes for origin in memory.sources}
    current = [
        origin
        for origin in origins.all
        if origin.view.memory.origin is origin and (origin in in_use or origin.read_at)
    ]
    for origin in current:
        origins.seal(origin)
    match(weights, current, by_name_only=not is_imported)
    tape.flush()
    tape.is_deferring = False

    by_input = {weight.input: weight for weight in weights}
    for origin in current:
        if origin.input is None:
            continue
        weight, view = by_input[origin.input], origin.view
        if origin.read_at is not None:
            tape.recorder.refuse(f"reading the weight {weight.name} on the host", origin.read_at)
        view.memory.values = view.memory.level = None
        if view.shape != weight.shape:
            view = contiguous_view(view.memory, view.dtype, weight.shape)
        is_tracked = "running_" in weight.name or weight.name.endswith("num_batches_tracked")
        is_private = origin.is_changed or (is_tracked and model.training)
        value = tape.value_of(view, {})
        tape.recorder.ask("weight", {}, value=value, input=origin.input, private=is_private)

    bound = {origin.input for origin in current if origin.input is not None}
    if is_imported:
        origins.missing = next((one.name for one in weights if one.input not in bound), None)
    return bound
