"""The line to the recorder, and places in the user's module."""

import os
import sys
from types import FrameType
from typing import Any, NoReturn

from kbench_sandbox.connection import Connection

Message = dict[str, Any]


class Recorder:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.path = ""  # The module's.

    def place(self) -> Message:
        """The module's innermost line that is running, if any is."""
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_filename != self.path:
            frame = frame.f_back
        return {"file": self.path, "line": frame.f_lineno} if frame else {}

    def ask(self, request: str, place: Message, **fields: Any) -> Message:
        reply = self.connection.ask({"request": request, **fields, **place})
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply

    def refuse(self, what: str, place: Message | None = None) -> NoReturn:
        """Not an exception, which the module could catch and fall back from."""
        sys.stdout.flush()
        self.connection.ask({"request": "unsupported", "what": what, **(place or self.place())})
        os._exit(0)
