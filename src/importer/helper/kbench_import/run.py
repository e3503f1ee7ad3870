"""One recorded call of a module on the meta device, with its backward pass if that is wanted."""

from contextlib import nullcontext
from typing import Any

import torch
from torch.utils._pytree import tree_leaves

from .backward import Tensors, attention_kept_whole, by_origin, gradients
from .distributions import TensorSpec
from .module_state import state_of, with_state
from .recipes import Recipe, follow, recipe_of
from .recorder import PythonLevelCalls, Recorder
from .refusal import Refusal
from .source import Arguments
from .training import mode_for


def output_tensors(returned: Any) -> list[torch.Tensor]:
    leaves = [leaf for leaf in tree_leaves(returned) if leaf is not None]
    if not leaves or not all(isinstance(leaf, torch.Tensor) for leaf in leaves):
        raise Refusal("unsupported", "forward() must return tensors and nothing else")
    return leaves


def on_meta(like: TensorSpec | torch.Tensor) -> torch.Tensor:
    return torch.empty(like.shape, dtype=like.dtype, device="meta")


class Run:
    def __init__(
        self, module: torch.nn.Module, case: Arguments, train: bool, backward: bool
    ) -> None:
        own = state_of(module)
        recipes = {name: recipe for name, one in own.items() if (recipe := recipe_of(one))}
        state = {name: on_meta(one) for name, one in own.items() if name not in recipes}
        given = {i: on_meta(x) for i, x in enumerate(case.leaves) if isinstance(x, TensorSpec)}
        wanted: Tensors = {}
        if backward:
            wanted |= {i: x.requires_grad_() for i, x in given.items() if x.is_floating_point()}
            wanted |= {
                key: x.requires_grad_() for key, x in state.items() if own[key].requires_grad
            }
            given = {i: x.clone() for i, x in given.items()}  # forward() may write to these.
        self.recorder = Recorder(list(given.values()), list(state.values()))
        origins: Tensors = dict([*given.items(), *state.items()])
        self.values = {origin: self.recorder.value_of(one) for origin, one in origins.items()}

        made: dict[Recipe | str, torch.Tensor] = {}
        with self.recorder:
            tables = {name: follow(recipe, made) for name, recipe in recipes.items()}
        with with_state(module, state | tables):
            with self.recorder, PythonLevelCalls(self.recorder), mode_for(train):
                with attention_kept_whole(train) if backward else nullcontext():
                    leaves = [given.get(i, one) for i, one in enumerate(case.leaves)]
                    outputs = output_tensors(case.call(module, leaves))
            after = state_of(module)
        self.replaced = {name for name, tensor in state.items() if after.get(name) is not tensor}
        # The outputs by their places, or the gradients by the origins of what they are of.
        self.results: Tensors = dict(enumerate(outputs))
        if backward:
            self.differentiate(by_origin(outputs, len(case.leaves)), wanted)

    def differentiate(self, outputs: Tensors, wanted: Tensors) -> None:
        given: Tensors = {origin: on_meta(one) for origin, one in outputs.items()}
        self.values |= {origin: self.recorder.add_input(one) for origin, one in given.items()}
        with self.recorder:
            self.results = gradients(outputs, given, wanted)
