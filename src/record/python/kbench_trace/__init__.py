"""Runs a ModelNew on tensors with no values. docs/internals/host-code.md has the messages."""

import sys

from kbench_sandbox.connection import Connection

from .recorder import Recorder
from .session import Session


def warm_up() -> None:
    """Loads what PyTorch's meta kernels would otherwise import in every fork."""
    __import__("torch.fx.experimental.symbolic_shapes")


def main(connection: Connection) -> None:
    session = Session(Recorder(connection))
    while True:
        done = session.answer(connection.receive())
        sys.stdout.flush()
        connection.send({"request": "done", **done})
