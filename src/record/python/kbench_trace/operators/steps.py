"""The plainest step that does what an operator does."""

from typing import Any

from ..memory import View
from ..tape import Call
from ..weights.origins import Origins

ALLOCATIONS = set("empty empty_like empty_strided new_empty new_empty_strided".split())
LEVELS = {"zeros": 0, "zeros_like": 0, "new_zeros": 0, "zero_": 0, "ones": 1, "ones_like": 1}


def is_like(name: str) -> bool:
    """Whether it takes only a layout from its operand."""
    return name.endswith("_like") or name.startswith("new_")


def level_after(name: str, args: Any) -> float | None:
    if name in ("fill_", "full") and isinstance(args[1], int | float):
        return args[1]
    return LEVELS.get(name)


def is_bytewise_copy(source: View, target: View) -> bool:
    is_alike = (source.dtype, source.axes) == (target.dtype, target.axes)
    return is_alike and source.is_dense and source.memory is not target.memory


def record_step(origins: Origins, call: Call) -> None:
    name, tape, writes = call.op.overloadpacket.__name__, origins.tape, call.writes
    made = [view for view in call.results if view]
    reads = [] if is_like(name) else list(call.operands)
    for view in writes:
        if view in reads:
            reads.remove(view)
    targets = writes + made
    if name in ALLOCATIONS or not any(view.elements for view in targets):
        return
    origins.before_step(name, reads, writes, made)

    target, level = targets[0], level_after(name, call.arguments[0])
    if level == 0 and not str(level).startswith("-") and target.is_dense:
        tape.fill(target, 0)
    elif name in ("clone", "copy_") and is_bytewise_copy(reads[0], target):
        tape.copy(reads[0], target)
        level = reads[0].memory.level
    else:
        tape.call(call, targets, reads)
    for view in targets:
        view.memory.level = level if view.is_whole else None
