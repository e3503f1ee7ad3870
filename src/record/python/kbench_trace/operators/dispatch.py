"""Sees each ATen operator whole, and makes steps of those that touch a traced tensor."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from ..memory import (
    META,
    MOST_KNOWN_ELEMENTS,
    Memory,
    View,
    attach,
    is_on_device,
    note_of,
    replaced,
    tensors_in,
    view_of,
)
from ..tape import Call
from ..weights.origins import COPIES, DRAWS, Origins
from .autocast import cast_arguments
from .constants import flattened, follow_values, read_values
from .dropout import DROPOUTS, without_dropout
from .layouts import results_on_meta
from .steps import is_like, record_step

READERS = {"item", "_local_scalar_dense", "is_nonzero", "equal", "allclose"}
# These take tensors of the host and of the device together.
MIXERS = COPIES | set("index index_put index_put_ _index_put_impl_ reshape_as".split())
FILLS = {"zero_", "fill_", "uniform_", "normal_"}
MOST_BLANK_ELEMENTS = 1 << 10  # A larger `empty` is nearly always a weight, which is never read.


def written_tensors(op: Any, args: Any, kwargs: dict[str, Any]) -> list[torch.Tensor]:
    if not op._schema.is_mutable:
        return []
    return tensors_in(
        [
            args[index] if index < len(args) else kwargs.get(parameter.name)
            for index, parameter in enumerate(op._schema.arguments)
            if parameter.alias_info and parameter.alias_info.is_write
        ]
    )


def is_large_factory(name: str, args: Any) -> bool:
    if name in ("empty", "empty_strided"):
        return bool(math.prod(args[0]) > MOST_BLANK_ELEMENTS)
    if name in ("zeros", "ones", "full"):
        return bool(math.prod(args[0]) > MOST_KNOWN_ELEMENTS)
    return name == "eye" and args[0] * args[-1] > MOST_KNOWN_ELEMENTS


class Operators(TorchDispatchMode):
    def __init__(self, origins: Origins) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.origins, self.tape = origins, origins.tape
        self.wants_device = False  # The Python call that is running named the device.
        self.is_training = False
        self.autocast: torch.dtype | None = None
        self.run_custom: Callable[[Any, Any, Any], Any] | None = None

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func.namespace not in ("aten", "prim", "profiler") and self.run_custom:
            return self.run_custom(func, args, kwargs or {})
        with torch._C.DisableTorchFunction():
            name = func.overloadpacket.__name__
            if self.is_training:
                args = without_dropout(func, args)
            if self.autocast:
                args, kwargs = cast_arguments(name, (args, kwargs), self.autocast, self.cast)
            return self.run(func, args, kwargs or {})

    def cast(self, tensor: torch.Tensor, dtype: torch.dtype) -> Any:
        return self.run(torch.ops.aten.to.dtype, (tensor, dtype), {})

    def run(self, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        name, tensors = op.overloadpacket.__name__, tensors_in((args, kwargs))
        device = kwargs.get("device")
        if not (
            any(tensor.is_meta or note_of(tensor) for tensor in tensors)
            or device == META
            or name in DRAWS
            or is_large_factory(name, args)
        ):
            result = op(*args, **kwargs)
            if name == "empty" and result.is_floating_point():
                result.fill_(math.nan)  # Or its junk could pass for a layer's ones or zeros.
            return result
        if name.removesuffix("_") in DROPOUTS and not (args[1] and args[2]):
            return args[0]
        if name in READERS:
            return self.run_on_host(f"{name.replace('is_nonzero', 'bool')}()", op, args, kwargs)
        if name == "fill_" and len(tensors) == 2 and not note_of(tensors[1]):
            return self.run(torch.ops.aten.fill_.Scalar, (args[0], args[1].item()), {})
        if torch.Tag.inplace_view in op.tags:
            return self.change_layout(name, op, args, kwargs)
        on_device = self.wants_device or any(map(is_on_device, tensors))
        on_device |= device == META and not any(map(note_of, tensors))
        if device is not None and device != META:
            if on_device and name in COPIES:
                return self.run_on_host("cpu()", op, args, kwargs)
            on_device = False
        if name == "copy_" and is_on_device(args[1]) and not is_on_device(args[0]):
            args = (args[0], read_values(self.origins, view_of(args[1]), "copy_()"))
        return self.trace(op, args, kwargs, on_device)

    def run_on_host(self, call: str, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        def plain(tensor: torch.Tensor) -> torch.Tensor:
            return read_values(self.origins, view_of(tensor), call) if note_of(tensor) else tensor

        args, kwargs = replaced((args, kwargs), torch.Tensor, plain)
        return op(*args, **kwargs)

    def change_layout(self, name: str, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        before = self.tape.adopt(args[0])
        op(*args, **kwargs)
        if name.startswith("resize"):
            self.follow_growth(args[0], before)
        return args[0]

    def follow_growth(self, tensor: torch.Tensor, before: View) -> None:
        storage, old = tensor.untyped_storage(), before.memory
        if storage.nbytes() > old.size:
            grown = Memory(storage.nbytes(), tensor.dtype)
            attach(storage, grown, is_on_device(tensor))
            if old.size:
                ends = [View(one, torch.uint8, (old.size,), (1,)) for one in (old, grown)]
                grown.sources = self.origins.use(ends[:1])
                self.tape.copy(*ends)

    def trace(self, op: Any, args: Any, kwargs: dict[str, Any], on_device: bool) -> Any:
        name, given = op.overloadpacket.__name__, tensors_in((args, kwargs))
        written = written_tensors(op, args, kwargs)
        before = [self.tape.adopt(tensor) for tensor in written]
        twins = {id(tensor): self.twin_of(tensor) for tensor in given}
        kwargs = {key: one for key, one in kwargs.items() if key not in ("generator", "pin_memory")}
        if "device" in kwargs or (not given and name != "_assert_async"):
            kwargs["device"] = META
        on_meta = replaced((args, kwargs), torch.Tensor, lambda tensor: twins[id(tensor)])
        try:
            is_fill = name in FILLS and len(given) == 1
            results = on_meta[0][0] if is_fill else results_on_meta(name, op, *on_meta)
        except (RuntimeError, NotImplementedError) as error:
            if isinstance(error, NotImplementedError) or "meta" in str(error).lower():
                return self.run_on_host(f"{name}()", op, args, kwargs)
            raise

        new: list[View | None] = []
        for result in flattened(results):
            if result is None or note_of(result):
                new.append(None)
                continue
            storage = result.untyped_storage()
            attach(storage, Memory(storage.nbytes(), result.dtype), on_device)
            new.append(view_of(result))
        if written or any(new):
            if name not in MIXERS and not is_like(name):
                require_one_device(given)
            for tensor, view in zip(written, before, strict=True):
                if not tensor.is_meta and tensor.shape != twins[id(tensor)].shape:
                    self.tape.recorder.refuse(f"{name}() that resizes an `out` tensor of the host")
                self.follow_growth(twins[id(tensor)], view)
            arguments = replaced(on_meta, torch.Tensor, view_of)
            operands = [view_of(twins[id(tensor)]) for tensor in given]
            writes = [view_of(twins[id(tensor)]) for tensor in written]
            call = Call(op, arguments, operands, writes, new)
            record_step(self.origins, call)
            follow_values(call)
        originals = {id(twins[id(tensor)]): tensor for tensor in given}
        return replaced(results, torch.Tensor, lambda one: originals.get(id(one), one))

    def twin_of(self, tensor: torch.Tensor) -> torch.Tensor:
        """The same on the meta device."""
        if not note_of(tensor):
            return self.tape.upload(tensor).without_values(on_device=False)
        return tensor if tensor.is_meta else view_of(tensor).without_values(on_device=False)


def require_one_device(tensors: list[torch.Tensor]) -> None:
    if len({is_on_device(tensor) for tensor in tensors if tensor.dim()}) > 1:
        raise RuntimeError(
            "Expected all tensors to be on the same device, but found at least two devices, "
            "cuda:0 and cpu"
        )
