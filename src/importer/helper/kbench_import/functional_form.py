"""A problem's functional form: the one function, of inputs and weights, that an extension binds."""

import inspect
import re
from typing import Any

import torch
from torch.utils._pytree import tree_map_only

from .distributions import TensorSpec
from .host_calls import Origin, Unwritable
from .module_state import state_of, with_state
from .run import on_meta
from .source import Arguments, Source

ARENA_FOLDERS = ("pytorch_code_module", "pytorch_code_functional")


def plain_name(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def match_state(theirs: dict[str, torch.Tensor], ours: dict[str, torch.Tensor]) -> dict[str, str]:
    """By name whatever its punctuation, then by its end, and then by order and shape."""
    rules = (
        lambda a, b: plain_name(a) == plain_name(b),
        lambda a, b: plain_name(a).endswith(plain_name(b)) or plain_name(b).endswith(plain_name(a)),
        lambda a, b: True,
    )
    matched: dict[str, str] = {}
    free = dict(ours)
    for rule in rules:
        for name, tensor in theirs.items():
            fits = (one for one in free if free[one].shape == tensor.shape and rule(name, one))
            if name not in matched and (found := next(fits, None)):
                matched[name] = found
                del free[found]
    return matched


class FunctionalForm:
    def __init__(self, source: Source) -> None:
        self.problem = source
        folder = source.path.absolute().parent
        beside = sorted(folder.with_name(ARENA_FOLDERS[1]).glob("[!._]*.py")) if folder.name else []
        self.file = beside[0] if beside and folder.name == ARENA_FOLDERS[0] else None
        self.source = None if self.file else source

    @property
    def exists(self) -> bool:
        return self.file is not None or callable(self.problem.globals.get("module_fn"))

    def arguments(self, module: torch.nn.Module, init: Arguments, case: Arguments) -> Any:
        """The function's args and kwargs, with an Origin for each tensor."""
        self.source = self.source or Source(str(self.file), self.problem.train)
        twin = self.source.build(init)
        state = {name: on_meta(tensor) for name, tensor in state_of(twin).items()}
        leaves = [on_meta(one) if isinstance(one, TensorSpec) else one for one in case.leaves]
        places: dict[int, int | str] = {id(one): i for i, one in enumerate(leaves)}
        places |= {id(state[name]): to for name, to in match_state(state, state_of(module)).items()}

        def origin_of(tensor: torch.Tensor) -> Origin:
            if id(tensor) not in places:
                raise Unwritable("the function is given a tensor that is no input or weight")
            return Origin(places[id(tensor)])

        calls: list[Any] = []

        def capture(*args: Any, **kwargs: Any) -> Any:
            calls.append(tree_map_only(torch.Tensor, origin_of, (args, kwargs)))
            return calls

        with with_state(twin, state):
            if "fn" in inspect.signature(twin.forward).parameters:
                returned = case.call(lambda *a, **k: twin(*a, **k, fn=capture), leaves)
            else:
                with self.source.with_globals({"module_fn": capture}):
                    returned = case.call(twin, leaves)
        if returned is not calls or len(calls) != 1:
            raise Unwritable("forward() does more than call the function")
        # Such a function takes its module only to keep state in it, which a task has none of.
        return tree_map_only(torch.nn.Module, lambda _: None, calls[0])
