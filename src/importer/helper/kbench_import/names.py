"""Names that are valid in a config, in Python and in a kernel."""

import keyword
import re

RESERVED = frozenset(keyword.kwlist) | frozenset(
    "torch math aten F forward true false name init scored size numel min max abs cdiv sqrt exp log"
    " pow floor ceil arch int float bool list warp_size compute_units"
    " can_fuse attend attend_backward".split()
)


class Names:
    def __init__(self) -> None:
        self.taken = set(RESERVED)
        self.counts: dict[str, int] = {}

    def take(self, wanted: str) -> str:
        stem = re.sub(r"[^A-Za-z0-9]+", "_", wanted).strip("_") or "x"
        stem = name = "layer_" + stem if stem[0].isdigit() else stem
        while name in self.taken:
            self.counts[stem] = self.counts.get(stem, 1) + 1
            name = f"{stem}_{self.counts[stem]}"
        self.taken.add(name)
        return name
