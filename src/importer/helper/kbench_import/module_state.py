"""A module's tensors: parameters, buffers and plain attributes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch


def tables_of(module: torch.nn.Module) -> list[tuple[str, dict[str, Any]]]:
    return [
        (f"{prefix}." if prefix else "", table)
        for prefix, part in module.named_modules()
        for table in (part._parameters, part._buffers, vars(part))
    ]


def state_of(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    """A tensor that layers share comes once."""
    found: dict[int, tuple[str, torch.Tensor]] = {}
    for prefix, table in tables_of(module):
        for name, value in table.items():
            if isinstance(value, torch.Tensor):
                found.setdefault(id(value), (prefix + name, value))
    return dict(found.values())


@contextmanager
def with_state(module: torch.nn.Module, state: dict[str, torch.Tensor]) -> Iterator[None]:
    """Afterwards the module is as it was, whatever forward() has assigned."""
    stand_ins = {id(tensor): state[name] for name, tensor in state_of(module).items()}
    tables = [table for _, table in tables_of(module)] + [one._modules for one in module.modules()]
    saved = [(table, dict(table)) for table in tables]
    for table, entries in saved:
        table.update({key: stand_ins[id(v)] for key, v in entries.items() if id(v) in stand_ins})
    try:
        yield
    finally:
        for table, entries in saved:
            table.clear()
            table.update(entries)
