"""The files that a problem becomes. The sandbox can write none, so kbench does."""

import ctypes

import torch
from kbench_sandbox.connection import Connection


def bytes_of(dense: torch.Tensor) -> memoryview:
    return memoryview((ctypes.c_char * dense.nbytes).from_address(dense.data_ptr()))


class Outbox:
    def __init__(self) -> None:
        self.files: dict[str, str | torch.Tensor] = {}

    def add(self, name: str, content: str | torch.Tensor) -> None:
        self.files[name] = content if isinstance(content, str) else content.contiguous()

    def send(self, connection: Connection) -> None:
        for name, content in self.files.items():
            raw = memoryview(content.encode()) if isinstance(content, str) else bytes_of(content)
            connection.send({"request": "file", "name": name, "bytes": raw.nbytes})
            connection.send_bytes(raw)
