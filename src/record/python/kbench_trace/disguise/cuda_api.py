"""torch.cuda and its neighbours, for a process that has no device."""

import contextlib
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import torch
import torch.utils._device

from ..memory import CUDA, META
from ..operators.dispatch import Operators
from ..recorder import Message
from .device_calls import names_the_device

TENSOR_TYPES = "Float Double Half BFloat16 Long Int Short Char Byte Bool".split()
DO_NOTHING = """synchronize set_device set_stream empty_cache init manual_seed manual_seed_all
    reset_peak_memory_stats""".split()


def giving(value: Any) -> Callable[..., Any]:
    return lambda *_args, **_kwargs: value


class Ordered:
    """A stream or an event. All work is replayed in order, so there is nothing to wait for."""

    device, cuda_stream = CUDA, 0
    synchronize = wait = wait_stream = wait_event = record = __exit__ = giving(None)
    query = giving(True)

    def __init__(self, *_args: Any, **_kwargs: Any) -> None:
        pass

    def __enter__(self) -> "Ordered":
        return self

    def record_event(self, event: "Ordered | None" = None) -> "Ordered":
        return event or Ordered()


def properties_of(target: Message) -> SimpleNamespace:
    digits = "".join(filter(str.isdigit, target["arch"]))
    major, minor = 8, 0
    if target["platform"] == "nvidia":
        major, minor = int(digits[:-1]), int(digits[-1])
    elif target["platform"] == "amd":
        name = target["arch"].partition(":")[0].removeprefix("gfx")
        major, minor = int(name[:-2]), int(name[-2], 16)
    return SimpleNamespace(
        name=target["arch"],
        gcnArchName=target["arch"],
        major=major,
        minor=minor,
        warp_size=target["wave_size"],
        multi_processor_count=target["compute_units"],
        max_threads_per_block=target["threads_per_block"],
        max_threads_per_multi_processor=2 * target["threads_per_block"],
        shared_memory_per_block=target["shared_bytes"],
        shared_memory_per_block_optin=target["shared_bytes"],
        shared_memory_per_multiprocessor=target["shared_bytes"],
    )


def autocast_type(operators: Operators) -> type:
    class Autocast(contextlib.ContextDecorator):
        def __init__(
            self, device_type: str, dtype: Any = None, enabled: bool = True, **_: Any
        ) -> None:
            self.applies = device_type == "cuda"
            self.dtype = (dtype or torch.float16) if enabled else None

        def __enter__(self) -> None:
            self.before = operators.autocast
            if self.applies:
                operators.autocast = self.dtype

        def __exit__(self, *_: object) -> None:
            operators.autocast = self.before

    return Autocast


def imitate_cuda(operators: Operators, target: Message) -> None:
    refuse = operators.tape.recorder.refuse
    properties, stream, autocast = properties_of(target), Ordered(), autocast_type(operators)
    set_default_device: Any = torch.utils._device.DeviceContext.__init__

    def refusing(what: str) -> Callable[..., Any]:
        return lambda *_args, **_kwargs: refuse(what)

    def legacy_type(name: str) -> Callable[..., Any]:
        return lambda *args: getattr(torch, name)(*args).cuda()

    class Properties(SimpleNamespace):
        def __getattr__(self, name: str) -> Any:
            refuse(f"the device property {name}")

    class Event(Ordered):
        elapsed_time = refusing("Event.elapsed_time(), which reads a timer")

    cuda = {
        **dict.fromkeys(DO_NOTHING, giving(None)),
        **dict.fromkeys(("is_available", "is_initialized", "is_bf16_supported"), giving(True)),
        **dict.fromkeys(("current_stream", "default_stream"), giving(stream)),
        **dict.fromkeys(("Stream", "stream", "device", "device_of"), Ordered),
        **{f"{name}Tensor": legacy_type(f"{name}Tensor") for name in TENSOR_TYPES},
        **dict.fromkeys(("CUDAGraph", "graph", "make_graphed_callables"), refusing("CUDA graphs")),
        "Event": Event,
        "device_count": giving(1),
        "current_device": giving(0),
        "is_current_stream_capturing": giving(False),
        "get_device_name": giving(properties.name),
        "get_device_capability": giving((properties.major, properties.minor)),
        "get_device_properties": giving(Properties(**vars(properties))),
        "_lazy_init": refusing("a call that needs CUDA itself"),
        "cudart": refusing("torch.cuda.cudart()"),
    }
    is_amd = target["platform"] == "amd"
    patches: list[tuple[Any, str, Any]] = [
        *((torch.cuda, name, value) for name, value in cuda.items()),
        *((torch.cuda.nvtx, name, giving(0)) for name in ("range_push", "range_pop", "mark")),
        (torch, "autocast", autocast),
        (torch.amp, "autocast", autocast),
        (
            torch.cuda.amp,
            "autocast",
            lambda enabled=True, **k: autocast("cuda", enabled=enabled, **k),
        ),
        (torch.nn.RNNBase, "flatten_parameters", giving(None)),
        (torch.version, "cuda", None if is_amd else torch.version.cuda or "12.0"),
        (torch.version, "hip", torch.version.hip or "6.0" if is_amd else None),
        (
            torch.utils._device.DeviceContext,
            "__init__",
            lambda mode, one: set_default_device(mode, META if names_the_device(one) else one),
        ),
    ]
    for owner, name, replacement in patches:
        setattr(owner, name, replacement)
