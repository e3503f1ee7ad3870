"""A module as it runs in training, but without what is random or kept: --train."""

import inspect
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from torch import nn
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from .recorder import DROPOUTS, Call

# These draw random numbers inside one operator.
KEPT_IN_EVAL = (nn.MultiheadAttention, nn.RNNBase, nn.RReLU)
PYTHON_DROPOUTS = DROPOUTS | {"dropout1d", "dropout2d", "dropout3d"}
STATISTICS_SWITCHES = {
    functional.batch_norm: "training",
    functional.instance_norm: "use_input_stats",
}
BATCH_NORMS = ("batch_norm", "native_batch_norm")
# Fewer values than this can lie so close together that dividing by their deviation is unstable.
ENOUGH_VALUES = 8


def keep_in_eval(module: nn.Module) -> nn.Module:
    vars(module)["kbench_kept_in_eval"] = True
    return module.eval()


def set_training(module: nn.Module) -> None:
    module.train()
    for part in module.modules():
        if isinstance(part, KEPT_IN_EVAL) or hasattr(part, "kbench_kept_in_eval"):
            part.eval()
        if "num_batches_tracked" in part._buffers:
            part._buffers["num_batches_tracked"] = None


def is_running_statistic(name: str) -> bool:
    return name.endswith(("running_mean", "running_var"))


def fewest_normalised(calls: list[Call]) -> int:
    """The values behind one channel's batch statistics, up to ENOUGH_VALUES."""
    norms = [one for one in calls if one.name in BATCH_NORMS and one.arguments["training"]]
    shapes = [one.results[0].tensor.shape for one in norms]
    return min([ENOUGH_VALUES, *(shape.numel() // shape[1] for shape in shapes)])


class RepeatableTraining(TorchFunctionMode):
    """Dropout does nothing, and norms leave their running statistics alone."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = getattr(func, "__name__", ""), kwargs or {}
        if name.removesuffix("_") in PYTHON_DROPOUTS:
            return args[0] if args else kwargs["input"]
        if name == "scaled_dot_product_attention":
            if len(args) > 4:
                return func(*args[:4], 0.0, *args[5:], **kwargs)
            return func(*args, **{**kwargs, "dropout_p": 0.0})
        if func in STATISTICS_SWITCHES:
            given = inspect.signature(func).bind(*args, **kwargs).arguments
            if given.get(STATISTICS_SWITCHES[func]):
                return func(**{**given, "running_mean": None, "running_var": None})
        return func(*args, **kwargs)


def mode_for(train: bool) -> AbstractContextManager[Any]:
    return RepeatableTraining() if train else nullcontext()
