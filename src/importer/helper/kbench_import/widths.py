"""The sizes of a transformers configuration that can shrink, and leave the program as it is."""

import copy
from dataclasses import dataclass
from typing import Any

HEAD_COUNTS = ("num_attention_heads", "decoder_attention_heads", "num_key_value_heads")
# Heads keep their own width, on which a kernel may rely, so these follow their count.
MODEL_WIDTHS = ("hidden_size", "word_embed_proj_dim")
# Each has the first of these fields that a configuration has, and its values in smoke cases.
PLAIN_WIDTHS = {
    "ffn_size": (("decoder_ffn_dim", "ffn_dim", "n_inner", "intermediate_size"), (33, 38, 47)),
    "vocab_size": (("vocab_size",), (67, 76, 97)),
    "window_size": (("window_size", "sliding_window"), (3, 4, 6)),
}
FOURFOLD_FFN = ("gpt2", "gpt_neo")  # Where it is None.


@dataclass(frozen=True)
class Width:
    value: int
    step: int
    small: tuple[int, ...]


def field_of(config: Any, name: str) -> str | None:
    return next((one for one in PLAIN_WIDTHS[name][0] if hasattr(config, one)), None)


def whole_fields(config: Any, names: tuple[str, ...]) -> dict[str, int]:
    return {name: value for name in names if type(value := getattr(config, name, None)) is int}


def widths_of(config: Any) -> dict[str, Width]:
    widths = {}
    if heads := whole_fields(config, HEAD_COUNTS):
        most = max(heads.values())
        group = most // min(heads.values())
        widths["heads"] = Width(most, group, (2, 3) if group == 1 else (group, 2 * group))
    for name, (_, small) in PLAIN_WIDTHS.items():
        value = getattr(config, field_of(config, name) or "", None)
        if value is None and name == "ffn_size" and config.model_type in FOURFOLD_FFN:
            value = 4 * config.hidden_size
        if type(value) is int:
            widths[name] = Width(value, 1, small)
    return {name: width for name, width in widths.items() if width.small[-1] < width.value}


def narrowed(config: Any, values: dict[str, int]) -> Any:
    """A copy, with the widths that `values` names."""
    changed: dict[str, int] = {}
    for name, width in widths_of(config).items():
        value = values.get(name, width.value)
        if name == "heads":
            followers = whole_fields(config, HEAD_COUNTS + MODEL_WIDTHS)
            changed |= {field: old * value // width.value for field, old in followers.items()}
        else:
            changed[str(field_of(config, name))] = value
    config = copy.deepcopy(config)
    for field, value in changed.items():
        setattr(config, field, value)
    return config
