"""What is known of each storage. A tensor that has a note here is traced; others are plain."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import torch

if TYPE_CHECKING:
    from .weights.origins import Origin

META, CPU, CUDA = torch.device("meta"), torch.device("cpu"), torch.device("cuda", 0)
MOST_KNOWN_ELEMENTS = 1 << 18  # A larger constant is made on the device, and cannot be read.


@dataclass(eq=False)
class Memory:
    """One allocation. Several storages may stand for it."""

    size: int
    dtype: torch.dtype
    address: int | None = None  # Given when a step that uses it is sent.
    values: torch.UntypedStorage | None = None  # Those of a constant.
    level: float | None = None  # What every element is, if it was filled.
    origin: "Origin | None" = None  # The possible weight that it holds.
    copy_of: "Origin | None" = None
    sources: "frozenset[Origin]" = frozenset()  # Those that it was computed from.
    was_moved: bool = False
    notes: "WeakSet[Note]" = field(default_factory=WeakSet)  # Empty once no tensor uses it.


@dataclass(eq=False)
class Note:
    memory: Memory
    on_device: bool  # As the module sees it. Steps run on the device either way.


@dataclass(frozen=True)
class View:
    """A tensor as it is now: PyTorch can change a tensor's layout in place."""

    memory: Memory
    dtype: torch.dtype
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int = 0

    @property
    def elements(self) -> int:
        return math.prod(self.shape)

    @property
    def size(self) -> int:
        return self.elements * self.dtype.itemsize

    @property
    def axes(self) -> list[tuple[int, int]]:
        """The stride and length of those that matter."""
        return [axis for axis in zip(self.strides, self.shape, strict=True) if axis[1] != 1]

    @property
    def is_dense(self) -> bool:
        return leave_no_gaps(sorted(self.axes))

    @property
    def is_contiguous(self) -> bool:
        return leave_no_gaps(self.axes[::-1])

    @property
    def is_whole(self) -> bool:
        return self.size == self.memory.size and self.is_dense

    def without_values(self, on_device: bool) -> torch.Tensor:
        storage = torch.UntypedStorage(self.memory.size, device=META)  # type: ignore[no-untyped-call]
        attach(storage, self.memory, on_device)
        return self.over(storage)

    def over(self, storage: torch.UntypedStorage) -> torch.Tensor:
        with untraced():
            tensor = torch.empty(0, dtype=self.dtype, device=storage.device)
            return tensor.set_(storage, self.offset, self.shape, self.strides)


def leave_no_gaps(axes: list[tuple[int, int]]) -> bool:
    expected = 1
    for stride, length in axes:
        if stride != expected:
            return False
        expected *= length
    return True


def contiguous_view(memory: Memory, dtype: torch.dtype, shape: tuple[int, ...]) -> View:
    return View(memory, dtype, shape, tuple(math.prod(shape[i + 1 :]) for i in range(len(shape))))


@contextmanager
def untraced() -> Iterator[None]:
    with torch._C.DisableTorchFunction(), torch._C._DisableTorchDispatch():
        yield


def attach(storage: torch.UntypedStorage, memory: Memory, on_device: bool) -> None:
    """The note is on the storage, which views and nn.Parameter share."""
    note = vars(storage)["kbench_note"] = Note(memory, on_device)
    memory.notes.add(note)


def note_of(tensor: torch.Tensor) -> Note | None:
    if tensor.layout != torch.strided:
        return None
    note: Note | None = getattr(tensor.untyped_storage(), "kbench_note", None)
    return note


def is_on_device(tensor: torch.Tensor) -> bool:
    note = note_of(tensor)
    return note is not None and note.on_device


def view_in(memory: Memory, tensor: torch.Tensor) -> View:
    offset = int(tensor.storage_offset())
    return View(memory, tensor.dtype, tuple(tensor.shape), tensor.stride(), offset)


def view_of(tensor: torch.Tensor) -> View:
    note = note_of(tensor)
    assert note, "a traced tensor"
    return view_in(note.memory, tensor)


def replaced(value: Any, kind: Any, change: Callable[[Any], Any]) -> Any:
    """PyTorch's tree_map is several times as slow."""
    if isinstance(value, kind):
        return change(value)
    if isinstance(value, list):
        return [replaced(one, kind, change) for one in value]
    if isinstance(value, tuple):
        return tuple([replaced(one, kind, change) for one in value])
    if isinstance(value, dict):
        return {key: replaced(one, kind, change) for key, one in value.items()}
    return value


def tensors_in(value: Any) -> list[torch.Tensor]:
    found: list[torch.Tensor] = []
    replaced(value, torch.Tensor, found.append)
    return found
