"""Takes from a problem's files the definitions that its functions need, for reference.py."""

import ast
import sys
import types
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..refusal import Refusal
from .host import on_host

PACKAGES = ("torch", "math", "typing")
OWN_NAMES = ("forward", "prepare", "observe")


@dataclass(frozen=True)
class Code:
    file: str
    text: str

    @staticmethod
    def read(file: str | Path) -> "Code":
        return Code(str(file), Path(file).read_text(encoding="utf-8-sig"))

    def tree(self) -> ast.Module:
        return ast.parse(self.text, self.file)

    def execute(self) -> dict[str, Any]:
        name = f"kbench_problem_{len(sys.modules)}"
        module = sys.modules[name] = types.ModuleType(name)
        vars(module)["__file__"] = self.file
        with on_host():
            exec(compile(self.tree(), self.file, "exec"), vars(module))
        return vars(module)

    def require(self, *names: str) -> None:
        bound = {name for statement in self.tree().body for name in bound_names(statement)}
        for name in names:
            if name not in bound:
                raise Refusal("not_a_problem", f"{Path(self.file).name} does not define {name}")


def bound_names(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return []
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def used_names(node: ast.AST) -> set[str]:
    """Annotations are never evaluated."""
    names = {node.id} if isinstance(node, ast.Name) else set()
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                names |= used_names(child)
    return names


def is_backend_flag(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and ast.unparse(node).startswith("torch.backends.")


def flag_contexts(codes: list[Code]) -> set[str]:
    """The context managers that set PyTorch's flags, such as for TF32."""
    return {
        node.name
        for code in codes
        for node in code.tree().body
        if isinstance(node, ast.ClassDef)
        and any("__enter__" in bound_names(member) for member in node.body)
        and any(map(is_backend_flag, ast.walk(node)))
    }


class Portable(ast.NodeTransformer):
    """Removes what depends on PyTorch's flags, which kbench sets, or on its build."""

    def __init__(self, contexts: set[str]) -> None:
        self.contexts = contexts
        self.asks_for_build = False

    def visit_With(self, node: ast.With) -> Any:
        self.generic_visit(node)
        names = [ast.unparse(item).removesuffix("()") for item in node.items]
        return node.body if self.contexts.issuperset(names) else node

    def visit_Assign(self, node: ast.Assign) -> Any:
        return ast.Pass() if all(map(is_backend_flag, node.targets)) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> Any:
        self.generic_visit(node)
        is_empty = all(isinstance(one, ast.Pass) for one in node.body + node.orelse)
        return ast.Pass() if is_empty and isinstance(node.test, ast.Attribute) else node

    def visit_Try(self, node: ast.Try) -> Any:
        self.generic_visit(node)
        is_empty = not node.handlers and all(isinstance(one, ast.Pass) for one in node.finalbody)
        return [one for one in node.body if not isinstance(one, ast.Pass)] if is_empty else node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if ast.unparse(node) == "torch.version.hip":
            return self.without_rocm()
        is_tf32 = is_backend_flag(node) and node.attr == "allow_tf32"
        return ast.Constant(False) if is_tf32 else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> Any:
        asks = ast.unparse(node).startswith("getattr(torch.version, 'hip'")
        return self.without_rocm() if asks else self.generic_visit(node)

    def without_rocm(self) -> ast.Constant:
        self.asks_for_build = True
        return ast.Constant(None)


def needed_statements(body: list[ast.stmt], entries: list[str]) -> list[ast.stmt]:
    wanted, count = set(entries), -1
    while count < len(wanted):
        count = len(wanted)
        needed = [one for one in body if wanted.intersection(bound_names(one))]
        wanted = wanted.union(*map(used_names, needed))
    for statement in needed:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            pairs = zip(statement.names, bound_names(statement), strict=True)
            statement.names = [alias for alias, name in pairs if name in wanted]
    return needed


def require_known_packages(statements: list[ast.stmt]) -> None:
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                dotted = ".".join(filter(None, [getattr(node, "module", None), alias.name]))
                if dotted.partition(".")[0] not in PACKAGES:
                    cause = f"it calls {dotted}, and a reference may use only torch and math"
                    raise Refusal("unsupported", cause)


def rename(statements: list[ast.stmt], old: str, new: str) -> None:
    for statement in statements:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef) and statement.name == old:
            statement.name = new
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and node.id == old:
                node.id = new


class CarriedText:
    """A definition keeps its comments unless it had to change."""

    def __init__(self, contexts: set[str] | None = None) -> None:
        self.portable = Portable(contexts or set())
        self.imports = {"import torch": None}
        self.definitions: list[str] = []
        self.names = set(OWN_NAMES)
        self.statements: list[ast.stmt] = []

    def add(self, code: Code, entries: list[str]) -> None:
        body, lines = code.tree().body, code.text.split("\n")
        before = {id(statement): ast.dump(statement) for statement in body}
        body = [self.portable.visit(one) for one in body if bound_names(one)]
        needed = needed_statements(body, entries)
        require_known_packages(needed)
        own = [one for one in needed if not isinstance(one, ast.Import | ast.ImportFrom)]
        self.imports |= {ast.unparse(one): None for one in needed if one not in own}
        for name in sorted({name for one in own for name in bound_names(one)}):
            new = name
            while new in self.names:
                new += "_"
            rename(own, name, new)
            self.names.add(new)
        for one in own:
            first = min(node.lineno for node in [one, *getattr(one, "decorator_list", [])])
            as_written = "\n".join(lines[first - 1 : one.end_lineno])
            is_unchanged = before[id(one)] == ast.dump(one)
            self.definitions.append(as_written if is_unchanged else ast.unparse(one))
        self.statements += own

    def attributes(self) -> set[str]:
        nodes = (node for statement in self.statements for node in ast.walk(statement))
        return {node.attr for node in nodes if isinstance(node, ast.Attribute)}

    def warnings(self) -> list[str]:
        cause = "the source asks whether PyTorch is built for ROCm; the task always answers no"
        return [cause] if self.portable.asks_for_build else []

    def reference(self, origin: str, functions: list[str]) -> str:
        imports = "\n".join(self.imports)
        head = f"# Imported from {origin}.\n\nfrom __future__ import annotations\n\n{imports}"
        return "\n\n\n".join([head, *self.definitions, *functions]) + "\n"
