"""Makes transformers' from_pretrained() build a model from its configuration, with no weights."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch

from .checkpoints import configuration_of
from .recipes import NotingRecipes, forget_recipe
from .training import keep_in_eval
from .widths import Width, narrowed, widths_of

# The other arguments of from_pretrained() say where files are, or where weights go.
BUILD_ARGUMENTS = ("attn_implementation", "dtype", "torch_dtype")


class Pretrained:
    def __init__(self, problem_folder: Path) -> None:
        os.environ["HF_HUB_OFFLINE"] = "1"
        import transformers
        from transformers.models.auto.auto_factory import _BaseAutoModelClass

        self.widths: dict[str, Width] = {}  # Of the first model that is built.
        self.values: dict[str, int] = {}  # Those that are changed now.
        self.config_class = transformers.PretrainedConfig

        def read_config(_: Any, name: Any, **kwargs: Any) -> Any:
            return configuration_of(str(name), kwargs.get("revision"), problem_folder), kwargs

        def load_auto(cls: Any, pretrained_model_name_or_path: Any, **kwargs: Any) -> Any:
            name = pretrained_model_name_or_path
            return self.build(cls.from_config, transformers.AutoConfig, name, kwargs)

        def load_named(cls: Any, pretrained_model_name_or_path: Any, **kwargs: Any) -> Any:
            name = pretrained_model_name_or_path
            return self.build(cls._from_config, cls.config_class, name, kwargs)

        transformers.logging.set_verbosity_error()
        self.config_class._get_config_dict = classmethod(read_config)
        _BaseAutoModelClass.from_pretrained = classmethod(load_auto)
        transformers.PreTrainedModel.from_pretrained = classmethod(load_named)
        transformers.PreTrainedModel.initialize_weights = lambda _: None  # A task draws its own.
        # It reads the tokens, and only to warn.
        transformers.PreTrainedModel.warn_if_padding_and_no_attention_mask = lambda *_: None

    def build(self, make: Any, config_class: Any, name: Any, kwargs: dict[str, Any]) -> Any:
        chosen = {key: kwargs.pop(key) for key in BUILD_ARGUMENTS if key in kwargs}
        dtype = chosen.pop("dtype", chosen.pop("torch_dtype", None))
        config = kwargs.pop("config", None) or config_class.from_pretrained(name, **kwargs)
        self.widths = self.widths or widths_of(config)
        config = narrowed(config, self.values)
        if dtype != "auto":
            config.dtype = dtype or torch.float32
        with NotingRecipes():
            model = make(config, **chosen)
        for learned in model.state_dict(keep_vars=True).values():
            forget_recipe(learned)
        return keep_in_eval(model)

    @contextmanager
    def with_widths(
        self, values: dict[str, int], names: dict[str, Any]
    ) -> Iterator[dict[str, Any]]:
        """Gives the configurations among `names` as they then are."""
        self.values = values
        try:
            configs = {key: one for key, one in names.items() if isinstance(one, self.config_class)}
            yield {key: narrowed(one, values) for key, one in configs.items()}
        finally:
            self.values = {}
