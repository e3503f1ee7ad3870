"""Records the operators that forward() calls, on the meta device.

In inference mode the dispatcher shows `linear` or `layer_norm` before it takes them apart, so the
record calls what the module calls, and is as fast.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes
from torch.utils._pytree import tree_leaves, tree_map_only

from .recipes import follow, note_recipe, recipe_of
from .refusal import Refusal
from .shape_rules import result_on_meta

MOST_OPERATORS = 20_000
MOST_LITERAL_ELEMENTS = 256
READS_VALUES = {"item", "_local_scalar_dense", "is_nonzero", "equal", "allclose"}
SHAPED_BY_VALUES = {"nonzero", "nonzero_numpy", "masked_select", "_unique2", "unique_dim"}
DROPOUTS = {"dropout", "feature_dropout", "alpha_dropout", "feature_alpha_dropout"}
ALIASES = {"detach", "detach_", "alias", "lift_fresh"}
NO_TENSOR = torch.empty(0, device="meta")


@dataclass(eq=False)
class Value:
    """A tensor of the trace."""

    tensor: torch.Tensor


@dataclass
class Call:
    name: str
    operator: Any  # None for "literal" and "getitem".
    arguments: dict[str, Any]  # With a Value for each tensor.
    results: list[Value]
    unpacks: bool = False

    @property
    def mutates(self) -> bool:
        return self.operator is not None and self.operator._schema.is_mutable

    @property
    def operands(self) -> list[Value]:
        return [one for one in tree_leaves(self.arguments) if isinstance(one, Value)]


def data_dependent(what: str) -> Refusal:
    return Refusal("data_dependent", f"control flow or a shape depends on the data ({what})")


def is_random(operator: Any, arguments: dict[str, Any]) -> bool:
    if torch.Tag.nondeterministic_seeded not in operator.tags:
        return False
    names = {argument.name for argument in operator._schema.arguments}
    switches = names & {"train", "training", "dropout_p"}
    rates = [arguments[name] for name in ("p", "dropout") if name in arguments]
    return not switches or (any(arguments.get(name) for name in switches) and all(rates))


def without_placeholders(parts: list[torch.Tensor]) -> list[torch.Tensor]:
    """cat passes over `torch.tensor([])`, from which a cache may start, but for its type."""
    full = [one for one in parts if one.shape != (0,)]
    return full if {one.dtype for one in full} == {one.dtype for one in parts} else parts


class Recorder(TorchDispatchMode):
    def __init__(self, inputs: list[torch.Tensor], state: list[torch.Tensor]) -> None:
        super().__init__()
        self.values = {id(tensor): Value(tensor) for tensor in inputs + state}
        self.state_storages = {tensor.untyped_storage()._cdata for tensor in state}
        self.calls: list[Call] = []
        # Of layers that forward() builds. They do no harm unless it uses them.
        self.drawn_weights: dict[int, torch.Tensor] = {}

    def add_input(self, tensor: torch.Tensor) -> Value:
        return self.values.setdefault(id(tensor), Value(tensor))

    def value_of(self, tensor: torch.Tensor) -> Value:
        if id(tensor) in self.drawn_weights:
            raise Refusal("random", "forward() builds a layer, whose weights are random")
        if id(tensor) not in self.values:
            if tensor.is_meta or tensor.numel() > MOST_LITERAL_ELEMENTS:
                raise Refusal(
                    "unsupported",
                    "forward() uses a tensor that is neither an input nor an attribute of a module",
                )
            with _disable_current_modes():
                literal = {"data": tensor.tolist(), "dtype": tensor.dtype}
            self.record("literal", None, literal, tensor)
        return self.values[id(tensor)]

    def record(self, name: str, operator: Any, arguments: dict[str, Any], result: Any) -> None:
        if len(self.calls) == MOST_OPERATORS:
            raise Refusal("too_long", f"forward() calls more than {MOST_OPERATORS} operators")
        arguments = tree_map_only(torch.Tensor, self.value_of, arguments)
        call = Call(name, operator, arguments, [], isinstance(result, list | tuple))
        if not call.mutates:
            # A backward operator gives None for a gradient that is not wanted.
            tensors = [NO_TENSOR if one is None else one for one in tree_leaves(result)]
            call.results = [Value(tensor) for tensor in tensors]
            self.values.update({id(value.tensor): value for value in call.results})
        self.calls.append(call)

    def refuse_untraceable(self, name: str, operator: Any, arguments: dict[str, Any]) -> None:
        if is_random(operator, arguments):
            raise Refusal("random", f"forward() draws random numbers ({name})")
        tensors = [one for one in tree_leaves(arguments) if isinstance(one, torch.Tensor)]
        if name in READS_VALUES | SHAPED_BY_VALUES and any(one.is_meta for one in tensors):
            raise data_dependent("a tensor is read as a number" if name in READS_VALUES else name)
        if name == "index" and any(one.dtype == torch.bool for one in tensors[1:]):
            raise data_dependent("indexing with a mask")
        if not operator._schema.is_mutable:
            return
        if arguments.get("out", tensors[0]).untyped_storage()._cdata in self.state_storages:
            raise Refusal("stateful", f"forward() changes the module's own tensors ({name})")

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = func.overloadpacket.__name__, kwargs or {}
        if name in READS_VALUES and len(args) == 1 and (recipe := recipe_of(args[0])):
            return func(follow(recipe, {}))
        if name in ("uniform_", "normal_") and isinstance(args[0], torch.nn.Parameter):
            if args[0].untyped_storage()._cdata not in self.state_storages:
                return self.drawn_weights.setdefault(id(args[0]), args[0])
        if name == "cat":
            args = (without_placeholders(args[0]), *args[1:])
        names = (argument.name for argument in func._schema.arguments)
        arguments = {**dict(zip(names, args, strict=False)), **kwargs}
        self.refuse_untraceable(name, func, arguments)
        if name.removesuffix("_") in DROPOUTS:
            return args[0]
        result = result_on_meta(name, func, args, kwargs)
        note_recipe(func, args, kwargs, result)
        if name in ALIASES or (name in ("to", "type_as") and result is args[0]):
            self.values[id(result)] = self.value_of(args[0])
            self.calls.append(Call("keep", None, {}, [Value(result)]))  # Its id must stay taken.
        elif any(isinstance(one, torch.Tensor) for one in tree_leaves(result)):
            self.record(name, func, arguments, result)
        return result


def is_basic_index(index: Any) -> bool:
    if isinstance(index, tuple):
        return all(map(is_basic_index, index))
    if isinstance(index, slice):
        return all(map(is_basic_index, (index.start, index.stop, index.step)))
    return index is None or index is Ellipsis or type(index) is int


def with_lists_as_tensors(index: Any) -> Any:
    """PyTorch would make them on the meta device, where their values are lost."""
    if isinstance(index, tuple):
        return tuple(map(with_lists_as_tensors, index))
    is_numbers = isinstance(index, list) and index and all(type(item) is int for item in index)
    return torch.tensor(index) if is_numbers else index


class PythonLevelCalls(TorchFunctionMode):
    """What the dispatcher sees at some sizes only, or without its values."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self.recorder = recorder

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = getattr(func, "__name__", ""), kwargs or {}
        if name in ("tolist", "numpy", "__array__") and args[0].is_meta:
            raise data_dependent("a tensor's values leave PyTorch")
        if name == "new_tensor":
            return torch.tensor(args[1], dtype=kwargs.get("dtype", args[0].dtype))
        if name in ("tensor", "as_tensor"):
            kwargs = {**kwargs, "device": None}
        if name == "contiguous":
            return torch.ops.aten.contiguous.default(*args, **kwargs)
        if name in ("__getitem__", "__setitem__"):
            args = (args[0], with_lists_as_tensors(args[1]), *args[2:])
        if name == "__getitem__" and is_basic_index(args[1]) and args[1] != ():
            with _disable_current_modes():
                result = func(*args)
            note_recipe(func, args, {}, result)
            index = args[1] if isinstance(args[1], tuple) else (args[1],)
            self.recorder.record("getitem", None, {"self": args[0], "index": index}, result)
            return result
        return func(*args, **kwargs)
