#!/usr/bin/env python3
"""Measures the judge: makes mutants of the shipped kernels, and counts those that it catches.

Verdicts are kept in --output, so a second run judges only what is new. `--device gpu` takes the
CPU device's survivors to a GPU at full size. Exits with 1 if a survivor has no label in
mutation_labels.json, or the CPU device catches under 95% of the faulty mutants.
"""

import argparse
import json
import math
import sys
import tempfile
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from harness import ROOT, Json, run_for_json
from mutation_kinds import QUOTAS, Mutant, Task, choose_mutants, digest, read_task, source_of

TASKS = ROOT / "tasks"
LABELS = Path(__file__).with_name("mutation_labels.json")

# Each stage judges what has survived those before it.
STAGES = {
    "cpu64": ["--device", "cpu", "--wave-size", "64"],
    "cpu32": ["--device", "cpu", "--wave-size", "32"],
    "gpu": ["--device", "gpu", "--cases", "all"],
}
EMULATED = {"cpu64": ["--arch", "gfx942"], "cpu32": ["--arch", "gfx1100"]}
CAUGHT = {"wrong", "crashed", "timeout", "launch_error"}
# These suites have mutants of their own, so that each group has a score.
PRODUCTION = ("serving/", "backward/", "level4/")
PRODUCTION_SHARE = 0.4
TASKS_PER_RUN = 8
TARGET = 0.95
COLUMNS = ["judged", "cpu64", "cpu32", "gpu", "equivalent", "needs_gpu", "missed", "unlabelled"]


def shipped_tasks() -> list[Task]:
    tasks = []
    for task in run_for_json("list", TASKS)["tasks"]:
        sizes = [math.prod(shape) for case in task["cases"] for shape in case["shapes"].values()]
        tasks.append(read_task(TASKS, task["task"], max(sizes)))
    return tasks


class Verdicts:
    """What each stage said of each source, kept on disk."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.path = folder / "verdicts.json"
        self.saved: dict[str, dict[str, dict[str, str]]] = (
            json.loads(self.path.read_text()) if self.path.exists() else {}
        )

    def of(self, task: str, source: str) -> dict[str, dict[str, str]]:
        return self.saved.setdefault(f"{task} {digest(source)[:16]}", {})

    def statuses(self, mutant: Mutant) -> dict[str, str]:
        return {stage: one["status"] for stage, one in self.of(mutant.task, mutant.source).items()}

    def survives(self, mutant: Mutant) -> bool:
        return set(self.statuses(mutant).values()) == {"passed"}

    def save(self) -> None:
        draft = self.path.with_suffix(".draft")
        draft.write_text(json.dumps(self.saved, indent=1))
        draft.replace(self.path)


def judge(sources: list[tuple[str, str]], options: list[str]) -> list[dict[str, str]]:
    """One run of kbench on pairs of a task and a kernel's text."""
    tasks = sorted({task for task, _ in sources})
    with tempfile.TemporaryDirectory() as folder:
        for number, (task, source) in enumerate(sources):
            path = Path(folder, task if len(tasks) > 1 else "", f"{number}.hip")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source)
        paths = [TASKS / task for task in tasks]
        document = run_for_json("run", *paths, "--kernel", folder, *options)
    results = sorted(document["results"], key=lambda result: int(Path(result["kernel"]).stem))
    return [{key: result[key] for key in ("status", "reason", "message")} for result in results]


def run_stage(
    stage: str, tasks: list[Task], mutants: list[Mutant], verdicts: Verdicts, options: list[str]
) -> None:
    waiting = [
        mutant
        for mutant in mutants
        if stage not in verdicts.statuses(mutant)
        and (stage == "cpu64" or verdicts.survives(mutant))
    ]
    tasks = [task for task in tasks if any(mutant.task == task.name for mutant in waiting)]
    for first in range(0, len(tasks), TASKS_PER_RUN):
        # A catch means nothing unless the kernel passes as it is.
        originals = {task.name: source_of(task) for task in tasks[first : first + TASKS_PER_RUN]}
        sources = list(originals.items())
        sources += [(mutant.task, mutant.source) for mutant in waiting if mutant.task in originals]
        print(f"{stage}: {len(sources)} kernels of {', '.join(originals)}", file=sys.stderr)
        results = judge(sources, STAGES[stage] + options)
        for (task, source), result in zip(sources, results, strict=True):
            if source == originals[task] and result["status"] != "passed":
                sys.exit(f"{task} does not pass unchanged at {stage}: {result['message']}")
            if result["status"] in CAUGHT | {"passed", "compile_error"}:
                verdicts.of(task, source)[stage] = result
            else:
                print(f"{task}: no verdict on a mutant: {result['message']}", file=sys.stderr)
        verdicts.save()


def description(mutant: Mutant) -> Json:
    return {"task": mutant.task, **asdict(mutant.change)}


def label_of(mutant: Mutant, labels: list[Json]) -> str:
    """A label that names no task holds in all."""
    wanted = description(mutant)
    for label in labels:
        if all(label.get(key, value) == value for key, value in wanted.items()):
            return str(label["label"])
    return "unlabelled"


def report(mutants: list[Mutant], verdicts: Verdicts, folder: Path) -> bool:
    labels = json.loads(LABELS.read_text())["survivors"]
    counts: dict[str, Counter[str]] = {kind: Counter() for kind in [*QUOTAS, "all"]}
    unlabelled = []
    for mutant in mutants:
        statuses = verdicts.statuses(mutant)
        if statuses.get("cpu64", "compile_error") == "compile_error":
            continue
        label = label_of(mutant, labels)
        outcome = next((stage for stage in STAGES if statuses.get(stage) in CAUGHT), label)
        if outcome == "unlabelled":
            unlabelled.append(description(mutant))
        elif outcome != label == "equivalent":
            print(f"labelled equivalent, but caught at {outcome}: {description(mutant)}")
        for kind in (mutant.change.kind, "all"):
            counts[kind].update(["judged", outcome])

    print(f"{'kind':10}" + "".join(f"{column:>11}" for column in COLUMNS))
    for kind, count in counts.items():
        print(f"{kind:10}" + "".join(f"{count[column]:>11}" for column in COLUMNS))
    caught = counts["all"]["cpu64"] + counts["all"]["cpu32"]
    faulty = counts["all"]["judged"] - counts["all"]["equivalent"]
    print(f"The CPU device caught {caught} of {faulty} faulty mutants.")
    (folder / "unlabelled.json").write_text(json.dumps(unlabelled, indent=2) + "\n")
    if unlabelled:
        print(f"{len(unlabelled)} survivors need a label: see {folder / 'unlabelled.json'}")
    return not unlabelled and caught >= TARGET * faulty > 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cpu", "gpu"], default="cpu")
    parser.add_argument("--emulated", action="store_true", help="as gfx942's and gfx1100's code")
    parser.add_argument("--production", action="store_true", help="serving, backward and level 4")
    parser.add_argument("--output", type=Path, help="default: build/mutation[-emulated]")
    parser.add_argument("--task", action="append", help="judge only this task's mutants")
    parser.add_argument("--again", choices=["survivors", "timeouts"], help="judge these afresh")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--timeout", default="10")
    args = parser.parse_args()

    tasks = shipped_tasks()
    dense = [task for task in tasks if not task.name.startswith(PRODUCTION)]
    if args.production:
        production = [task for task in tasks if task not in dense]
        chosen = choose_mutants(production, dense, PRODUCTION_SHARE)
    else:
        chosen = choose_mutants(dense, [], 1)
    mutants = [one for one in chosen if not args.task or one.task in args.task]
    output = args.output or ROOT / "build" / ("mutation-emulated" if args.emulated else "mutation")
    verdicts = Verdicts(output)
    stages = [stage for stage in STAGES if stage.startswith(args.device)]
    for mutant in mutants:
        timed_out = "timeout" in verdicts.statuses(mutant).values()
        if {"survivors": verdicts.survives(mutant), "timeouts": timed_out}.get(args.again):
            for stage in stages:
                verdicts.of(mutant.task, mutant.source).pop(stage, None)

    options = ["--fail-fast", "--seed", args.seed, "--timeout", args.timeout]
    for stage in list(STAGES)[: list(STAGES).index(stages[-1]) + 1]:
        route = EMULATED.get(stage, []) if args.emulated else []
        run_stage(stage, tasks, mutants, verdicts, options + route)
    return 0 if report(mutants, verdicts, output) else 1


if __name__ == "__main__":
    sys.exit(main())
