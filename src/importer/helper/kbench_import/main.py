"""What kbench's Python runs for each problem, in the sandbox."""

import os
import signal
from types import FrameType
from typing import Any

import torch
from kbench_sandbox.connection import Connection

from .convert import convert
from .outbox import Outbox
from .refusal import OutOfTime, Refusal, describe
from .sets.convert import convert_carried

WAITING_FACTOR = 5  # A problem that sleeps uses no processor time.


def warm_up() -> None:
    # The first use of a meta kernel imports much more of PyTorch.
    torch.nn.functional.gelu(torch.empty(2, device="meta") + 1).softmax(0)
    __import__("torch._dynamo")


def limit_time(seconds: float) -> None:
    """Sooner than the sandbox would, so that the message can name a line."""

    def expire(_number: int, _frame: FrameType | None) -> None:
        raise OutOfTime(f"not converted within {seconds:g} s")

    for number in (signal.SIGPROF, signal.SIGALRM):
        signal.signal(number, expire)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds * WAITING_FACTOR)


def converted(request: dict[str, Any], files: list[str], outbox: Outbox) -> dict[str, Any]:
    if request["form"] == "module":
        flags = request["source_inputs"], request["train"], request["backward"]
        return convert(files[0], outbox, *flags)
    if request["backward"]:
        raise Refusal("unsupported", "--backward needs a module with get_inputs()")
    return convert_carried(request["form"], files, outbox)


def main(connection: Connection) -> None:
    request = connection.receive()
    files = [os.fsdecode(bytes(path)) for path in request["files"]]
    blamed = files[:1] if request["form"] == "module" else files
    outbox = Outbox()
    try:
        limit_time(request["timeout"])
        reply = converted(request, files, outbox)
    except BaseException as error:
        outbox, reply = Outbox(), dict(describe(error, blamed))
    for timer in (signal.ITIMER_PROF, signal.ITIMER_REAL):
        signal.setitimer(timer, 0)
    outbox.send(connection)
    connection.send({"request": "done", **reply})
