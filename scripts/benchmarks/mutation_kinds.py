"""The mistakes that a mutant can make, and the choice of mutants."""

import hashlib
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mutation_source import Line, flattened, used_definitions

# How many mutants of each kind. A kind with few places repeats them in other tasks.
QUOTAS = {
    "bound": 125,
    "barrier": 36,
    "swap": 110,
    "term": 140,
    "constant": 80,
    "precision": 36,
    "index32": 24,
}

OPERAND = r"[A-Za-z_][\w.:]*(?:\[[^][]*\]|\([^()]*\))*(?![\w.:(\[{<])"
FLOAT_SUM = r"(?:sums?_?|squares|row\.total|scores|logits|cells_|before)\b(?:\[[^]]*\]|\.at)*"
REWRITES = {
    "bound": [
        (r" < ", " <= "),
        (r" <= ", " < "),
        (r" > ", " >= "),
        (r" >= ", " > "),
        (r" < ([\w.]+)(?=[;)])", r" < \1 - 1"),
        (r" - 1(?=[;,)])", ""),
        (r"(for \(\w+ \w+ = )0;", r"\g<1>1;"),
    ],
    "barrier": [(r"__syncthreads\(\);", "{}")],
    "swap": [
        (r"\[([^][]+)\]\[([^][]+)\]", r"[\2][\1]"),
        (r"blockIdx\.x", "blockIdx.y"),
        (r"blockIdx\.[yz]", "blockIdx.x"),
        (r" % ", " / "),
    ],
    "term": [(rf" [-+*] {OPERAND}", ""), (r"(?<=[\]a-z]) \+= (?=.*;$)", " = ")],
    "constant": [(r"-INFINITY|-FLT_MAX", "0.0f")],
    "precision": [
        (rf"\b({FLOAT_SUM}) \+= (.*);$", r"\1 = float(Narrow(\1 + (\2)));"),
        (r"return a \+ b;", "return float(Narrow(a + b));"),
    ],
    "index32": [(r"\bint64_t\{([^{}]*)\}", r"int(\1)"), (r"\bint64_t(?= \w+[ ,)])", "int")],
}
CONFUSED_NAMES = [
    ("i", "j"),
    ("u", "v"),
    ("row", "col"),
    ("rows", "cols"),
    ("height", "width"),
    ("query", "key"),
    ("batch", "head"),
    ("channels", "filters"),
    ("first_row", "first_col"),
]


@dataclass(frozen=True)
class Task:
    name: str
    lines: list[Line]
    largest_tensor: int

    @property
    def narrow_type(self) -> str:
        """One step below what the task's sums are kept in, or the type of its 16-bit data."""
        includes = " ".join(line.text for line in self.lines if line.text.startswith("#include"))
        return "__hip_bfloat16" if "bf16" in includes and "fp16" not in includes else "__half"


@dataclass(frozen=True)
class Change:
    kind: str
    file: str
    original: str
    occurrence: int
    mutation: str


@dataclass(frozen=True)
class Mutant:
    task: str
    change: Change
    source: str

    @property
    def name(self) -> str:
        return f"{self.change.kind}-{digest(self.task, self.change)[:10]}"


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def other_constant(number: re.Match[str]) -> str:
    if not number[0].endswith("f"):
        return str(int(number[0]) + 1)
    value = float(number[0][:-1])
    # A slip of 1%, except where that would mean nothing: in a zero or an epsilon.
    return f"{value * (10 if value < 1e-3 else 1.01) or 0.01:#.7g}f"


def rewritten(code: str, names: set[str]) -> Iterator[tuple[str, str]]:
    """Each kind and text that one change makes of a line, in a function that has these names."""

    def replaced(match: re.Match[str], text: str) -> str:
        return code[: match.start()] + text + code[match.end() :]

    swaps = [
        (rf"(?<!int )(?<!_t )\b{old}\b", new)
        for pair in CONFUSED_NAMES
        for old, new in (pair, pair[::-1])
        if new in names and not code.startswith("for ")
    ]
    for kind, rewrites in REWRITES.items():
        for pattern, template in rewrites + (swaps if kind == "swap" else []):
            for match in re.finditer(pattern, code):
                yield kind, replaced(match, match.expand(template))
    for match in re.finditer(r"(?<![\w.])(?:\d[\d.]*(?:e-\d+)?f|[1-9]\d*)(?![\w.])", code):
        yield "constant", replaced(match, other_constant(match))


def changes(task: Task) -> Iterator[tuple[Change, int]]:
    for definition in used_definitions(task.lines):
        names = set(re.findall(r"\w+", " ".join(task.lines[n].code for n in definition.lines)))
        for number in definition.body:
            line = task.lines[number]
            code = line.code.strip()
            # Integer constants are tile sizes and the like, where another value is no mistake.
            if re.search(r"constexpr int|static_assert|__shared__", code):
                continue
            for kind, mutation in rewritten(code, names):
                if mutation != code:
                    yield Change(kind, line.file, code, line.occurrence, mutation), number


def source_of(task: Task, number: int = -1, mutation: str = "") -> str:
    lines = [mutation if n == number else line.text for n, line in enumerate(task.lines)]
    if "Narrow(" in mutation:
        header = "hip_fp16.h" if task.narrow_type == "__half" else "hip_bf16.h"
        lines[:0] = [f"#include <hip/{header}>", f"using Narrow = {task.narrow_type};"]
    return "\n".join(lines) + "\n"


def preference(change: Change, task: Task) -> float:
    """Lower is better. A draw that favours short kernels, which compile quickly."""
    draw = (int(digest(change, task.name)[:8], 16) + 1) / 2**32
    if change.kind == "index32":
        return draw - task.largest_tensor
    return -math.log(draw) * len(task.lines) ** 2


def read_task(tasks: Path, name: str, largest_tensor: int) -> Task:
    return Task(name, flattened(tasks / name / "kernel.hip", tasks), largest_tensor)


def choose_mutants(tasks: list[Task], others: list[Task], share: float) -> list[Mutant]:
    """Takes that share of each quota, from the code that the tasks use and the others do not.

    It ranks by hashes of the text, so that an edit to one kernel leaves the other choices alone.
    """
    taken = {change for task in others for change, _ in changes(task)}
    users: dict[Change, list[tuple[Task, int]]] = defaultdict(list)
    for task in tasks:
        for change, number in dict(changes(task)).items():
            if change not in taken:
                users[change].append((task, number))

    ranked = []
    for change, places in users.items():
        places.sort(key=lambda place: preference(change, place[0]))
        for turn, (task, number) in enumerate(places):
            # Only a task with a tensor this large can show a 32-bit index, so those go first.
            cannot_show = change.kind == "index32" and task.largest_tensor <= 2**31
            ranked.append(((turn, cannot_show, digest(change)), change, task, number))
    ranked.sort(key=lambda entry: entry[0])

    mutants = []
    for kind, quota in QUOTAS.items():
        of_kind = [one for one in ranked if one[1].kind == kind]
        for _, change, task, number in of_kind[: round(quota * share)]:
            mutants.append(Mutant(task.name, change, source_of(task, number, change.mutation)))
    return mutants
