"""Makes tensors on the meta device look as if they were on the host or on CUDA."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

import torch
import torch.utils._device
from torch.overrides import TorchFunctionMode

from ..memory import CPU, CUDA, META, is_on_device, note_of, replaced, untraced, view_of
from ..operators.constants import read_values
from ..operators.dispatch import Operators
from ..weights.binding import as_parameter_data

Tensor: Any = torch.Tensor
FROM_DATA = (torch.tensor, torch.as_tensor, torch.asarray)


def names_the_device(device: Any) -> bool:
    return isinstance(device, int) or str(device).startswith(("cuda", "meta"))


def device_of(tensor: torch.Tensor) -> torch.device:
    return CUDA if is_on_device(tensor) else CPU


def with_named_device(args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """PyTorch would ask the machine what kind of device a bare number means."""
    if args and type(args[0]) is int:
        args = (CUDA, *args[1:])
    return args, {**kwargs, "device": CUDA} if type(kwargs.get("device")) is int else kwargs


def with_index_tensors(index: Any) -> Any:
    """PyTorch would make a list into a tensor on the meta device, and lose its values."""
    if isinstance(index, tuple):
        return tuple(map(with_index_tensors, index))
    if isinstance(index, list | range) or type(index).__name__ == "ndarray":
        if not isinstance(index, list) or all(isinstance(one, int | list) for one in index):
            return torch.tensor(index, dtype=None if len(index) else torch.int64, device=CPU)
    return index


class DeviceCalls(TorchFunctionMode):
    def __init__(self, operators: Operators) -> None:
        super().__init__()
        self.operators, self.origins, self.tape = operators, operators.origins, operators.tape
        operators.run_custom = self.run_custom
        self.handlers: dict[Any, Callable[..., Any]] = {
            Tensor.device.__get__: device_of,
            Tensor.is_cuda.__get__: is_on_device,
            Tensor.is_cpu.__get__: lambda tensor: not is_on_device(tensor),
            Tensor.is_meta.__get__: lambda _: False,
            Tensor.get_device: lambda tensor: 0 if is_on_device(tensor) else -1,
            Tensor.data.__set__: self.set_data,
            Tensor.data_ptr: self.data_ptr,
            Tensor.to: self.to,
            Tensor.type: self.type,
            Tensor.type_as: lambda tensor, other: self.to(tensor, other),
            Tensor.cuda: lambda tensor, *_, device=0, **rest: self.to(tensor, CUDA, **rest),
            Tensor.cpu: lambda tensor, **rest: self.to(tensor, CPU, **rest),
            Tensor.pin_memory: lambda tensor, *_: tensor,
            Tensor.record_stream: lambda *_: None,
            Tensor.new_tensor: self.new_tensor,
            Tensor.__getitem__: lambda tensor, index: tensor[with_index_tensors(index)],
            Tensor.__setitem__: self.set_item,
            Tensor.__deepcopy__: lambda tensor, _: tensor.clone(),
        }
        for func in (Tensor.tolist, Tensor.numpy, Tensor.__array__):
            self.handlers[func] = partial(self.read, func)
        for func in (Tensor.__repr__, Tensor.__format__):
            self.handlers[func] = partial(self.describe, func)
        for func in FROM_DATA:
            self.handlers[func] = partial(self.from_data, func)
        for func in (torch.device, torch._C._nn._parse_to):
            self.handlers[func] = partial(self.parse_device, func)

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if handler := self.handlers.get(func):
            return handler(*args, **kwargs)
        kwargs.pop("pin_memory", None)
        if names_the_device(kwargs.get("device")):
            return self.on_device(func, *args, **{**kwargs, "device": META})
        return func(*args, **kwargs)

    def on_device(self, func: Any, /, *args: Any, **kwargs: Any) -> Any:
        self.operators.wants_device = True
        try:
            return func(*args, **kwargs)
        finally:
            self.operators.wants_device = False

    def run_custom(self, op: Any, args: Any, kwargs: Any) -> Any:
        """An operator that the module made with torch.library is traced like the rest of it."""
        if not torch._C._dispatch_has_computed_kernel_for_dispatch_key(op.name(), "CUDA"):
            self.tape.recorder.refuse(f"the operator {op.name()}")
        included = torch._C._dispatch_tls_local_include_set()
        with torch._C._ForceDispatchKeyGuard(included, self.excluded), self, self.operators:
            keys = torch._C.DispatchKeySet(torch._C.DispatchKey.CUDA)
            return op.redispatch(keys, *args, **kwargs)

    def __enter__(self) -> Any:
        self.excluded = torch._C._dispatch_tls_local_exclude_set()
        return super().__enter__()  # type: ignore[no-untyped-call]

    def parse_device(self, func: Any, /, *args: Any, **kwargs: Any) -> Any:
        args, kwargs = with_named_device(replaced(args, torch.Tensor, device_of), kwargs)
        return func(*args, **kwargs)

    def to(self, tensor: torch.Tensor, /, *args: Any, copy: bool = False, **kwargs: Any) -> Any:
        if args and isinstance(args[0], torch.Tensor):
            args = (device_of(args[0]), args[0].dtype)
        device, dtype, _, order = self.parse_device(torch._C._nn._parse_to, *args[:3], **kwargs)
        options = {"dtype": dtype or tensor.dtype} | ({"memory_format": order} if order else {})
        if device is None or names_the_device(device) == is_on_device(tensor):
            return Tensor.to(tensor, **options, copy=copy)
        if is_on_device(tensor):
            return Tensor.to(self.plain(tensor, "cpu()"), **options)
        if note_of(tensor):
            return Tensor.to(self.move(tensor), **options)
        with untraced():
            dense = Tensor.to(tensor, **options, copy=True)
            return self.tape.upload(dense).without_values(on_device=True)

    def type(self, tensor: torch.Tensor, /, dtype: Any = None, **_: Any) -> Any:
        if dtype is None:
            return str(tensor.type()).replace("meta.", "cuda." if is_on_device(tensor) else "")
        if isinstance(dtype, torch.dtype):
            return self.to(tensor, dtype)
        kind = attrgetter(dtype.removeprefix("torch."))(torch) if isinstance(dtype, str) else dtype
        with self:
            example = kind()
        return self.to(tensor, example)

    def move(self, tensor: torch.Tensor) -> Any:
        """Moving weights to the device is no step, since the task's are there already."""
        view = view_of(tensor)
        memory = view.memory
        if self.tape.is_deferring and memory.sources and view.is_whole and not memory.was_moved:
            memory.was_moved = True
            return view.without_values(on_device=True)
        return self.on_device(Tensor.clone, tensor)

    def from_data(self, func: Any, /, data: Any, *args: Any, **kwargs: Any) -> Any:
        device = kwargs.pop("device", None)
        kwargs.pop("pin_memory", None)
        if isinstance(data, torch.Tensor):
            dtype = kwargs.get("dtype", args[0] if args else None)
            return self.to(data, device=device, dtype=dtype, copy=func is torch.tensor)
        data = replaced(data, torch.Tensor, lambda one: self.plain(one, f"{func.__name__}()"))
        made = func(data, *args, **kwargs, device=CPU)
        return self.to(
            made, device=torch.utils._device.CURRENT_DEVICE if device is None else device
        )

    def new_tensor(self, tensor: torch.Tensor, /, data: Any, **kwargs: Any) -> Any:
        options = {"dtype": tensor.dtype, "device": device_of(tensor)}
        given = {key: value for key, value in kwargs.items() if value is not None}
        return self.from_data(torch.tensor, data, **options | given)

    def set_data(self, tensor: torch.Tensor, data: torch.Tensor) -> None:
        if isinstance(tensor, torch.nn.Parameter):
            data = as_parameter_data(self.origins, data)
        if tensor.is_meta != data.is_meta:
            self.tape.recorder.refuse("assigning to the `data` of a tensor that is on the host")
        tensor.data = data

    def set_item(self, tensor: torch.Tensor, index: Any, value: Any) -> None:
        if isinstance(value, int | float) and tensor.is_meta:
            value = torch.tensor(value, dtype=tensor.dtype, device=CPU)
        tensor[with_index_tensors(index)] = value

    def data_ptr(self, tensor: torch.Tensor) -> int:
        if not is_on_device(tensor):
            return self.plain(tensor, "data_ptr()").data_ptr()
        view = view_of(tensor)
        self.origins.expose([view])
        return self.tape.pointer_to(view, self.tape.recorder.place())

    def plain(self, tensor: torch.Tensor, call: str) -> torch.Tensor:
        with untraced():
            return read_values(self.origins, view_of(tensor), call) if note_of(tensor) else tensor

    def read(self, func: Any, tensor: torch.Tensor, /, *args: Any, **kwargs: Any) -> Any:
        return func(self.plain(tensor, f"{func.__name__}()"), *args, **kwargs)

    def describe(self, func: Any, tensor: torch.Tensor, /, *args: Any, **kwargs: Any) -> Any:
        """Printing a tensor need not end the recording."""
        if note_of(tensor):
            return f"tensor(..., size={tuple(tensor.shape)}, device='{device_of(tensor)}')"
        with untraced():
            return func(tensor, *args, **kwargs)
