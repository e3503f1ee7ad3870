"""Finds the module's own line for each line of a C++ source that it put together."""

import ast
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

# The words and marks of a line, which no escape can have changed.
FRAGMENT = re.compile(r"""\w+|[^\w\s\\"']""")
MOST_SKIPPED = 4096  # Between one fragment and the next, in characters.
HOLE = "\t"  # For an f-string's expression.


def literals_in(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.JoinedStr):
            parts = (one.value if isinstance(one, ast.Constant) else HOLE for one in node.values)
            yield "".join(map(str, parts)), node
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value, node
        else:
            pending.extend(ast.iter_child_nodes(node))


def rows_of(text: str, node: ast.expr, source: list[str]) -> list[int]:
    lines, spelt = text.split("\n"), source[node.lineno - 1 : node.end_lineno]
    if len(lines) == len(spelt) and not any(row.endswith("\\") for row in spelt):
        if "\\n" not in "".join(spelt):
            return list(range(node.lineno, node.lineno + len(lines)))
    segment = "\n".join(spelt)
    rows, row, position = [], node.lineno, len(spelt[0].encode()[: node.col_offset].decode())
    for line in lines:
        first = None
        for fragment in FRAGMENT.findall(line):
            found = segment.find(fragment, position, position + len(fragment) + MOST_SKIPPED)
            if found >= 0:
                row += segment.count("\n", position, found)
                first, position = first or row, found + len(fragment)
        rows.append(first or row)
    return rows


class SourceLines:
    def __init__(self, source: str, tree: ast.AST) -> None:
        self.source, self.tree = re.split(r"\r\n|\r|\n", source), tree

    @cached_property
    def literals(self) -> dict[str, list[int]]:
        return {text: rows_of(text, node, self.source) for text, node in literals_in(self.tree)}

    @cached_property
    def rows_by_line(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for text, rows in self.literals.items():
            for line, row in zip(text.split("\n"), rows, strict=True):
                if line.strip():
                    found[line.strip()].append(row)
        return {line: sorted(rows) for line, rows in found.items()}

    def lines_of(self, text: str, otherwise: int) -> list[int]:
        """A line that was put together as the module ran follows the one before it."""
        if text in self.literals:
            return self.literals[text]
        choices = [self.rows_by_line.get(line.strip(), []) for line in text.split("\n")]
        anchors = [(len(rows) > 1, index) for index, rows in enumerate(choices) if rows]
        if not anchors:
            pieces = text.split("\n")
            return [self.row_with(line) or otherwise for line in pieces]
        first = min(anchors)[1]
        lines, expected = [], choices[first][0] - first
        for rows in choices:
            if rows:
                after = bisect_left(rows, expected)
                expected = min(rows[max(after - 1, 0) : after + 1], key=lambda r: abs(r - expected))
            lines.append(min(max(expected, 1), len(self.source)))
            expected += 1
        return lines

    def row_with(self, line: str) -> int | None:
        """Of a literal line that starts as this one does."""
        starts = ((one.partition(HOLE)[0], rows[0]) for one, rows in self.rows_by_line.items())
        fits = [(len(start), row) for start, row in starts if line.strip().startswith(start)]
        return max(fits)[1] if fits else None
