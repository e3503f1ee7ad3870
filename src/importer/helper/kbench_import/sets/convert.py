"""One problem, from its files to a task and the tensors of its proof."""

from pathlib import Path
from typing import Any

from ..outbox import Outbox
from .atrex import AtrexProblem
from .definition import Definition
from .definition_task import DefinitionTask
from .generated_task import GeneratedTask
from .gpu_mode import GpuModeProblem


def convert_carried(form: str, files: list[str], outbox: Outbox) -> dict[str, Any]:
    file, *companions = map(Path, files)
    if form == "definition":
        return DefinitionTask(Definition(file, companions)).plan().send(outbox)
    problem = AtrexProblem(file) if form == "atrex" else GpuModeProblem(file, companions)
    return GeneratedTask(problem).plan().send(outbox)
