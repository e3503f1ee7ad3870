"""A shipped kernel as one file, and the lines of it that are worth mutating."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

NOT_A_NAME = {"__launch_bounds__", "alignas", "sizeof"}


@dataclass(frozen=True)
class Line:
    file: str  # Below the tasks folder.
    text: str
    occurrence: int  # How many lines of that file have had the same code.

    @property
    def code(self) -> str:
        return self.text.partition("//")[0].rstrip()


@dataclass
class Definition:
    """A function, a type or a constant. A type's lines leave out those of its functions."""

    name: str
    kind: str
    owner: str = ""
    lines: list[int] = field(default_factory=list)
    body: list[int] = field(default_factory=list)


def flattened(path: Path, tasks: Path, seen: set[Path] | None = None) -> list[Line]:
    """Puts each header in place of its first include, so that a mutant has its own copy."""
    seen = set() if seen is None else seen
    lines: list[Line] = []
    counts: Counter[str] = Counter()
    for text in path.read_text().splitlines():
        if include := re.match(r'#include "(.*)"', text):
            header = (path.parent / include[1]).resolve()
            if header not in seen:
                seen.add(header)
                lines += flattened(header, tasks, seen)
        elif text != "#pragma once":
            code = text.partition("//")[0].strip()
            lines.append(Line(path.relative_to(tasks).as_posix(), text, counts[code]))
            counts[code] += 1
    return lines


def split_directives(lines: list[Line]) -> tuple[list[int], str]:
    """The numbers of the lines of code that every device compiles, and the pragmas' text."""
    numbers, pragmas = [], ""
    continued, open_conditions = False, 0
    for number, line in enumerate(lines):
        code = line.code
        if continued or code.startswith("#"):
            pragmas += code + "\n"
            continued = code.endswith("\\")
            open_conditions += code.startswith("#if") - code.startswith("#endif")
        elif code and open_conditions == 0:
            numbers.append(number)
    return numbers, pragmas


def function_name(heading: str) -> str:
    names = re.findall(r"(operator\S*?|\w+)\(", heading)
    return str(next(name for name in names if name not in NOT_A_NAME))


def definitions(lines: list[Line], numbers: list[int]) -> list[Definition]:
    """Relies on the layout that clang-format gives the shipped kernels."""
    found: list[Definition] = []
    owner: Definition | None = None
    function: Definition | None = None
    depth = 0
    for number in numbers:
        code = lines[number].code
        if function is None and re.search(r"__device__|__global__", code):
            function = Definition("", "function", owner.name if owner else "")
        if function:
            function.lines.append(number)
            if function.body or "{" in code:
                function.body.append(number)
            depth += code.count("{") - code.count("}")
            if depth == 0 and code.endswith("}"):
                function.name = function_name(" ".join(lines[n].code for n in function.lines))
                found.append(function)
                function = None
        elif heading := re.match(r"(?:struct|class) (?:alignas\(.*\) )?(\w+)", code):
            owner = Definition(heading[1], "type", lines=[number])
            found.append(owner)
        elif owner:
            owner.lines.append(number)
            owner = None if code == "};" else owner
        elif constant := re.match(r"(?:constexpr \w+|using) (\w+) =", code):
            body = [number] if code.startswith("constexpr float") else []
            found.append(Definition(constant[1], "constant", lines=[number], body=body))
        elif found and code.startswith(" "):
            found[-1].lines.append(number)
    return found


def used_definitions(lines: list[Line]) -> list[Definition]:
    """Those that the launches reach, going by names: of overloads, all count as used."""
    numbers, pragmas = split_directives(lines)
    names = set(re.findall(r"\w+", pragmas))
    unused, used = definitions(lines, numbers), []

    def is_named(one: Definition) -> bool:
        named = one.name in names or one.name.startswith("operator")
        return named and (not one.owner or one.owner in names)

    while reached := [one for one in unused if is_named(one)]:
        used += reached
        unused = [one for one in unused if one not in reached]
        for one in reached:
            names.update(re.findall(r"\w+", " ".join(lines[n].code for n in one.lines)))
    return used
