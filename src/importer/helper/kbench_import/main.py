"""What kbench's Python runs for each problem, in the sandbox."""

import os
import signal
from types import FrameType

import torch
from kbench_sandbox.connection import Connection

from .convert import convert
from .outbox import Outbox
from .refusal import OutOfTime, describe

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


def main(connection: Connection) -> None:
    request = connection.receive()
    file = os.fsdecode(bytes(request["file"]))
    outbox = Outbox()
    try:
        limit_time(request["timeout"])
        reply = convert(
            file, outbox, request["source_inputs"], request["train"], request["backward"]
        )
    except BaseException as error:
        outbox, reply = Outbox(), dict(describe(error, file))
    for timer in (signal.ITIMER_PROF, signal.ITIMER_REAL):
        signal.setitimer(timer, 0)
    outbox.send(connection)
    connection.send({"request": "done", **reply})
