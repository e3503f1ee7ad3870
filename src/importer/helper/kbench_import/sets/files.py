"""Reads a problem's data, and blames the file and the line for a fault in it."""

import json
from pathlib import Path
from typing import Any


def parsed_json(text: str, file: Path, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise SyntaxError(error.msg, (str(file), first_line + error.lineno - 1, 0, "")) from None


def read_json(file: Path) -> Any:
    return parsed_json(file.read_text(encoding="utf-8-sig"), file)


def read_json_lines(file: Path) -> list[Any]:
    lines = enumerate(file.read_text(encoding="utf-8-sig").split("\n"), 1)
    return [parsed_json(line, file, number) for number, line in lines if line.strip()]


def read_yaml(file: Path) -> Any:
    import yaml  # type: ignore[import-untyped]  # Only GPU MODE's problems need the package.

    try:
        return yaml.safe_load(file.read_bytes())
    except yaml.MarkedYAMLError as error:
        raise SyntaxError(error.problem, (str(file), error.problem_mark.line + 1, 0, "")) from None
