"""Steps on their way to the recorder. The constructor's wait until its weights are matched."""

import ctypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from .memory import Memory, View, attach, note_of, untraced, view_in
from .recorder import Message, Recorder
from .values import dtype_name, encode, layout_fields


@dataclass(eq=False)
class Step:
    send: Callable[[], object]
    writes: Sequence[Memory]
    reads: Sequence[Memory] = ()
    # Whether a task's input has taken the place of all that was written before it.
    supersedes: Callable[[], bool] = lambda: False


@dataclass
class Call:
    """Of an operator."""

    op: Any
    arguments: tuple[Any, dict[str, Any]]  # With views for tensors.
    operands: list[View]
    writes: list[View]
    results: list[View | None]  # None for each that is not new.


class Tape:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.is_deferring = True
        self.waiting: list[Step] = []
        self.by_address: dict[int, Memory] = {}

    def add(self, step: Step) -> None:
        if self.is_deferring:
            self.waiting.append(step)
        else:
            step.send()

    def flush(self) -> None:
        """Sends the waiting steps whose results can still be seen."""
        needed: dict[Memory, bool] = {}
        kept = []
        for step in reversed(self.waiting):
            if step.supersedes():
                needed.update(dict.fromkeys(step.writes, False))
            elif not any(needed.get(memory, bool(memory.notes)) for memory in step.writes):
                continue
            needed.update(dict.fromkeys(step.reads, True))
            kept.append(step)
        self.waiting = []
        for step in reversed(kept):
            step.send()

    def locate(self, memory: Memory, address: int) -> int:
        memory.address, self.by_address[address] = address, memory
        return address

    def address_of(self, memory: Memory, place: Message) -> int:
        if memory.address is not None:
            return memory.address
        dtype = dtype_name(memory.dtype)
        reply = self.recorder.ask("allocate", place, bytes=memory.size, dtype=dtype)
        return self.locate(memory, reply["address"])

    def pointer_to(self, view: View, place: Message) -> int:
        return self.address_of(view.memory, place) + view.offset * view.dtype.itemsize

    def value_of(self, view: View, place: Message) -> Message:
        start = {"storage": self.address_of(view.memory, place), "offset": view.offset}
        return {"tensor": start | layout_fields(view)}

    def view_from(self, fields: Message) -> View:
        """Of a tensor that the recorder or the C++ half names."""
        address, dtype = fields["storage"], getattr(torch, fields["dtype"])
        if address not in self.by_address:
            self.locate(Memory(0, dtype), address)
        layout = (tuple(fields["shape"]), tuple(fields["strides"]), fields["offset"])
        view = View(self.by_address[address], dtype, *layout)
        last = view.offset + sum(stride * (length - 1) for stride, length in view.axes)
        if view.elements:
            view.memory.size = max(view.memory.size, (last + 1) * dtype.itemsize)
        return view

    def fill(self, view: View, byte: int) -> None:
        place = self.recorder.place()

        def send() -> None:
            to = self.pointer_to(view, place)
            self.recorder.ask("fill", place, to=to, bytes=view.size, value=byte)

        self.add(Step(send, [view.memory]))

    def copy(self, source: View, target: View) -> None:
        place = self.recorder.place()

        def send() -> None:
            ends = {"from": self.pointer_to(source, place), "to": self.pointer_to(target, place)}
            self.recorder.ask("copy", place, bytes=target.size, **ends)

        self.add(Step(send, [target.memory], [source.memory]))

    def call(self, call: Call, writes: list[View], reads: list[View]) -> None:
        op, (args, kwargs), results = call.op, call.arguments, call.results
        place = self.recorder.place()

        def other(value: Any) -> Any:
            if not isinstance(value, View):
                self.recorder.refuse(f"{op.name()} with a {type(value).__name__}", place)
            return self.value_of(value, place)

        def send() -> None:
            reply = self.recorder.ask(
                "op",
                place,
                name=op._schema.name,
                overload=op._schema.overload_name,
                args=[encode(one, other) for one in args],
                kwargs={name: encode(one, other) for name, one in kwargs.items()},
                results=[view and layout_fields(view) for view in results],
            )
            for view, given in zip(results, reply["results"], strict=False):
                if view:
                    self.locate(view.memory, given["tensor"]["storage"])

        self.add(Step(send, [one.memory for one in writes], [one.memory for one in reads]))

    def upload(self, plain: torch.Tensor) -> View:
        """A copy of a plain tensor's whole storage."""
        place = self.recorder.place()
        if plain.is_meta or plain.layout != torch.strided or plain.is_quantized:
            self.recorder.refuse(
                "a tensor that is sparse, quantised, or made out of kbench's sight"
            )
        with untraced():
            values = plain.untyped_storage().clone()  # type: ignore[no-untyped-call]
        memory = Memory(values.nbytes(), plain.dtype, values=values)
        data = ctypes.string_at(values.data_ptr(), memory.size)
        width = plain.dtype.itemsize
        if plain.numel() and data[width:] == data[:-width]:
            with untraced():
                memory.level = View(memory, plain.dtype, (), ()).over(values).item()

        def send() -> None:
            to = self.address_of(memory, place)
            if data[1:] == data[:-1]:
                self.recorder.ask("fill", place, to=to, bytes=len(data), value=data[0])
            else:
                self.recorder.ask("upload", place, to=to, data=data.hex())

        if data:
            self.add(Step(send, [memory]))
        return view_in(memory, plain)

    def adopt(self, tensor: torch.Tensor) -> View:
        """Traces a tensor of the host from now on, with all that shares its storage."""
        if note := note_of(tensor):
            return view_in(note.memory, tensor)
        view = self.upload(tensor)
        attach(tensor.untyped_storage(), view.memory, on_device=False)
        return view
