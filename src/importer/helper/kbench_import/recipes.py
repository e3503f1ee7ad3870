"""How a tensor that depends on no input, weight or chance was made, so as to make it again."""

from dataclasses import dataclass
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only


@dataclass(eq=False)
class Recipe:
    function: Any
    arguments: Any  # The args and the kwargs, with a Recipe for each tensor.


def recipe_of(tensor: torch.Tensor) -> Recipe | None:
    recipe = getattr(tensor, "kbench_recipe", None)
    return None if recipe and hasattr(tensor.untyped_storage(), "kbench_changed") else recipe


def forget_recipe(tensor: torch.Tensor) -> None:
    vars(tensor).pop("kbench_recipe", None)


def note_recipe(function: Any, args: Any, kwargs: dict[str, Any], result: Any) -> None:
    tensors = [one for one in tree_leaves((args, kwargs)) if isinstance(one, torch.Tensor)]
    if isinstance(function, torch._ops.OpOverload):
        if function._schema.is_mutable:
            vars(kwargs.get("out", tensors[0]).untyped_storage())["kbench_changed"] = True
            return
        if "empty" in function.__name__ or torch.Tag.nondeterministic_seeded in function.tags:
            return
    is_new = isinstance(result, torch.Tensor) and all(result is not one for one in tensors)
    if is_new and all(map(recipe_of, tensors)):
        arguments = tree_map_only(torch.Tensor, recipe_of, (args, kwargs))
        vars(result)["kbench_recipe"] = Recipe(function, arguments)


def follow(recipe: Recipe, made: dict[Recipe | str, torch.Tensor]) -> torch.Tensor:
    """On the host. Equal steps of recipes that share `made` are taken once."""
    if recipe in made:
        return made[recipe]
    arguments = tree_map_only(Recipe, lambda part: follow(part, made), recipe.arguments)
    key = repr((recipe.function, tree_map_only(torch.Tensor, id, arguments)))
    if key not in made:
        args, kwargs = tree_map_only(torch.device, lambda _: torch.device("cpu"), arguments)
        made[key] = recipe.function(*args, **kwargs)
    return made.setdefault(recipe, made[key])


class NotingRecipes(TorchDispatchMode):
    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        note_recipe(func, args, kwargs or {}, result)
        return result
