"""Finds the configuration of a Hugging Face checkpoint, with no network."""

import json
from pathlib import Path
from typing import Any

from .refusal import Refusal

# A checkpoint's type, and where its architecture differs from the defaults of that type's
# configuration class. The first five are what transformers documents those defaults to be. OPT's
# sizes are from Zhang et al., "OPT: Open Pre-trained Transformer Language Models", and GPT-Neo's
# from EleutherAI's release.
ARCHITECTURES: dict[str, dict[str, Any]] = {
    "gpt2": {"model_type": "gpt2"},
    "openai-community/gpt2": {"model_type": "gpt2"},
    "facebook/bart-large": {"model_type": "bart"},
    "google/bigbird-roberta-base": {"model_type": "big_bird"},
    "google/electra-small-discriminator": {"model_type": "electra"},
    "facebook/opt-1.3b": {
        "model_type": "opt",
        "hidden_size": 2048,
        "ffn_dim": 8192,
        "num_attention_heads": 32,
        "num_hidden_layers": 24,
    },
    "EleutherAI/gpt-neo-2.7B": {
        "model_type": "gpt_neo",
        "hidden_size": 2560,
        "num_heads": 20,
        "num_layers": 32,
        "attention_types": [[["global", "local"], 16]],
    },
}


def cached_file(name: str, revision: str | None) -> Path | None:
    import huggingface_hub

    try:
        found = huggingface_hub.try_to_load_from_cache(name, "config.json", revision=revision)
    except ValueError:  # The name is a folder's, which no checkpoint can have.
        return None
    return Path(found) if isinstance(found, str) else None


def configuration_of(name: str, revision: str | None, problem_folder: Path) -> dict[str, Any]:
    beside = problem_folder / name / "config.json"
    file = beside if beside.is_file() else cached_file(name, revision)
    if file is None and name in ARCHITECTURES:
        return dict(ARCHITECTURES[name])
    if file is None:
        raise Refusal(
            "missing_config",
            f"the architecture of '{name}' is not at hand: fetch that checkpoint's config.json "
            f"into the Hugging Face cache, or save it as {beside}",
        )
    try:
        return dict(json.loads(file.read_bytes()))
    except (ValueError, TypeError) as error:
        raise Refusal("missing_config", f"{file} is no configuration: {error}") from error
