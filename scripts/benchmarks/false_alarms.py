#!/usr/bin/env python3
"""Judges right kernels on fresh seeds, and counts the verdicts that are not `passed`.

The kernels are the tasks' own, the variants in tests/kernels/right, and those named passed-* in
tests/rounding. Exits 1 on any alarm.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Json, run_for_json

VARIANTS = "tests/kernels/right"
ROUNDING = "tests/rounding"


def rounds(shipped_seeds: int) -> Iterator[list[str]]:
    """What each run judges: the tasks' own kernels first, then the cheaper variants without end."""
    for _ in range(shipped_seeds):
        yield ["tasks"]
    folder = ROOT / VARIANTS
    tasks = sorted({f"tasks/{file.parent.relative_to(folder)}" for file in folder.rglob("*.hip")})
    while True:
        yield [*tasks, "--kernel", VARIANTS]
        yield [ROUNDING, "--kernel", ROUNDING]


def is_right_kernel(result: Json) -> bool:
    """One run takes a folder whole, so the faulty kernels of tests/rounding are judged too."""
    return not Path(result["kernel"]).name.startswith("wrong-")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="auto", help="as for kbench run")
    parser.add_argument("--arch", help="as for kbench run")
    parser.add_argument("--cases", default="smoke", help="as for kbench run (default: smoke)")
    parser.add_argument("--verdicts", type=int, default=1000, help="stop at this many, or more")
    parser.add_argument("--shipped-seeds", type=int, default=3, help="runs of the tasks' kernels")
    options = parser.parse_args()

    device = ["--device", options.device, *(["--arch", options.arch] if options.arch else [])]
    results: list[Json] = []
    alarms = 0
    for what in rounds(options.shipped_seeds):
        run = run_for_json("run", *what, *device, "--cases", options.cases)
        judged = [result for result in run["results"] if is_right_kernel(result)]
        for result in judged:
            if result["status"] != "passed":
                alarms += 1
                print(f"{result['kernel']}: {result['status']}: {result['message']}")
                print(f"  {result.get('repeat', '')}")
        results += judged
        print(f"seed {run['seed']}: {len(results)} verdicts, {alarms} alarms", flush=True)
        if len(results) >= options.verdicts:
            break

    kernels = {result["kernel"] for result in results}
    cases = [case for result in results for case in result["cases"]]
    second_opinions = sum(bool(case.get("second_opinion")) for case in cases)
    print(f"{alarms} false alarms in {len(results)} verdicts on {run['device']['name']}")
    print(f"{len(kernels)} kernels, {len(cases)} cases, {second_opinions} by a second opinion")
    return 1 if alarms else 0


if __name__ == "__main__":
    sys.exit(main())
