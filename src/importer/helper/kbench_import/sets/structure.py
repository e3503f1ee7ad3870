"""What a definition's integer inputs mean, as its constraints and their names tell."""

import re

import torch

from ..refusal import Refusal
from .definition import Definition, Operand
from .plan import Point

OFFSETS = re.compile(r"indptr|^cu_|offsets$")
INDICES = re.compile(r"(indices|_idx|slots?|slot_mapping|positions|tables?)$")
LAST_PAGE = re.compile(r"last_(page|block)_len")
LENGTHS = re.compile(r"(_lens?|lengths)$")
PAGE_SIZE = re.compile(r"(page|block)_size")
BATCH = re.compile(r"batch(_size)?$|num_(seqs|sequences|requests)")


def is_integer(operand: Operand) -> bool:
    return not operand.dtype.is_floating_point and operand.dtype != torch.bool


class Structure:
    """Sequences have queries, which attend to keys. Those lie in one run, or in pages of a pool."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.custom = [
            name
            for name in definition.inputs
            if definition.generator
            and (definition.given_as(name, "custom") or not definition.workloads)
        ]
        self.inputs = {n: x for n, x in definition.inputs.items() if n not in self.custom}
        self.integers = {name: x for name, x in self.inputs.items() if is_integer(x)}
        self.totals = {  # The axis that each tensor of offsets divides into sequences.
            found[2]: found[1]
            for constraint in definition.constraints
            if (found := re.fullmatch(r"(\w+) == (\w+)\[-1\](?:\.item\(\))?", constraint))
            and found[2] in self.integers
            and found[1] in definition.json["axes"]
        }
        self.page_size = next(filter(PAGE_SIZE.fullmatch, definition.json["axes"]), None)
        self.indices = [name for name in self.integers if INDICES.search(name)]
        lists = {self.inputs[name].shape[0] for name in self.indices if self.inputs[name].shape}
        self.pages = next((axis for axis in self.totals.values() if axis in lists), None)
        runs = [axis for name, axis in self.totals.items() if axis != self.pages]
        asking = [axis for name, axis in self.totals.items() if re.search(r"^q|_q$", name)]
        self.queries = next(iter(asking or runs), None)
        self.keys = next((axis for axis in runs if axis != self.queries), None)
        self.offsets = next((self.inputs[name].shape[0] for name in self.totals), None)
        self.batch = next(filter(BATCH.fullmatch, definition.free_axes()), None)
        if self.batch and self.offsets in definition.free_axes():
            definition.derived[str(self.offsets)] = f"{self.batch} + 1"
        self.pool = self.find_pool() if self.indices else None

    def find_pool(self) -> str | None:
        """The leading axis of a tensor that only indices can reach."""
        reached = {axis for x in self.integers.values() for axis in x.shape}
        reached |= {str(self.queries), str(self.batch)}
        leading = [x.shape[0] for x in self.inputs.values() if x.shape and not is_integer(x)]
        return next((a for a in leading if a in set(self.definition.free_axes()) - reached), None)

    def counts_pages(self, name: str) -> bool:
        """Other indices count the entries in the pages."""
        return "table" in name or self.inputs[name].shape == [self.pages]

    def fits(self, point: Point) -> bool:
        """Whether each sequence can have a query, and at least as many keys as queries."""
        if not self.offsets:
            return True
        axes = self.definition.resolved(point)
        count, page = axes[self.offsets] - 1, axes.get(str(self.page_size), 1)
        queries = axes[self.queries] if self.queries else count
        least_pages = count + (queries - count) // page
        return (
            1 <= count <= queries <= (axes[self.keys] if self.keys else queries)
            and (axes[self.pages] if self.pages else least_pages) >= least_pages
        )

    def length_lines(self) -> list[str]:
        lines = [f"tokens_ = torch.ones({self.offsets} - 1, dtype=torch.int64)"]
        if self.queries:
            lines.append(f"tokens_ = lengths_from(tokens_, {self.queries})")
        if self.pages:
            least = f"(tokens_ - 1) // {self.page_size} + 1" if self.page_size else "tokens_"
            lines.append(f"pages_ = lengths_from({least}, {self.pages})")
        return lines

    def integer_text(self, name: str) -> str:
        operand, page = self.inputs[name], self.page_size or "1"
        if axis := self.totals.get(name):
            known = {self.queries: "tokens_", self.pages: "pages_"}
            return f"offsets_of({known.get(axis, f'lengths_from(tokens_, {axis})')}, {name})"
        if name in self.indices and self.pool:
            is_whole = self.counts_pages(name) or not self.page_size
            count = self.pool if is_whole else f"{self.pool} * {page}"
            if len(operand.shape) == 1 or "table" in name:
                return f"distinct_indices({count}, {name})"
            return f"selections({count}, {name}, {'-1' in operand.description})"
        if LAST_PAGE.search(name) and self.pages:
            return f"last_page_lengths(tokens_, pages_, {page}, {name})"
        tables = [self.inputs[one].shape[-1] for one in self.indices if "table" in one]
        if LENGTHS.search(name) and tables:
            return f"torch.randint_like({name}, 1, {tables[0]} * {page} + 1)"
        if self.definition.given_as(name, "random") and not OFFSETS.search(name):
            limits = torch.iinfo(operand.dtype)
            low, high = max(limits.min, -1024), min(limits.max + 1, 1024)
            return f"torch.randint_like({name}, {low}, {high})"
        raise Refusal("bad_inputs", f"no constraint or name tells which values of {name} are valid")

    def float_text(self, name: str) -> str | None:
        if name == "k" and any("state" in other for other in self.inputs):
            # Longer keys would make the state grow with each token.
            return f"torch.nn.functional.normalize({name}.float(), dim=-1).to({name}.dtype)"
        if self.inputs[name].description.lower().startswith("decay"):
            return f"-{name}.abs()"
        return None

    def lines(self) -> list[str]:
        """Of prepare(). Whatever they leave alone is drawn by kbench."""
        lines = self.length_lines() if self.offsets else []
        for name, operand in self.inputs.items():
            if operand.dtype == torch.bool:
                text: str | None = f"torch.rand({name}.shape) < 0.5"
            else:
                text = self.integer_text(name) if is_integer(operand) else self.float_text(name)
            lines += [f"{name} = {text}"] if text else []
        return lines
