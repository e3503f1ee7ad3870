"""A task that trains has every dropout off, so that it has one answer. So must its candidates."""

from typing import Any

DROPOUTS = {"dropout", "alpha_dropout", "feature_dropout", "feature_alpha_dropout"}
RATES = {"p", "dropout", "dropout_p"}
WITH_A_RATE = DROPOUTS | {"scaled_dot_product_attention", "lstm", "gru", "rnn_tanh", "rnn_relu"}


def without_dropout(op: Any, args: Any) -> Any:
    if op.overloadpacket.__name__.removesuffix("_") not in WITH_A_RATE:
        return args
    names = (parameter.name for parameter in op._schema.arguments)
    return tuple(0.0 if name in RATES else one for name, one in zip(names, args, strict=False))
