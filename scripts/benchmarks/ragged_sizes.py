#!/usr/bin/env python3
"""Judges the kernels for Hopper on a GPU, at random sizes that end inside a tile.

The listed cases are mostly whole tiles, and the smoke cases are too small for a wide tile, a
cluster or a block's second tile. Exits with 1 unless every case passes.
"""

import argparse
import json
import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

from harness import ROOT, run_for_json

ROWS, DEPTH, COLS = range(1, 1200), range(16, 700, 8), range(64, 9000, 8)
HEADS = {"B": range(1, 4), "T": range(1, 900), "D": range(16, 129, 8)}
LATENT = range(16, 300, 8)
SIZES = {
    "llm/gemm": {"M": ROWS, "K": DEPTH, "N": COLS},
    "llm/ragged_dot": {"G": range(1, 5), "M": ROWS, "K": DEPTH, "N": range(64, 3000, 8)},
    "llm/swiglu_mlp": {"T": ROWS, "D": range(64, 4000, 8), "F": range(64, 3000, 8)},
    "llm/cross_entropy": {"B": range(160, 1200), "K": DEPTH, "V": COLS},
    "llm/flash_attention": HEADS | {"H": range(1, 40)},
    "llm/gqa_attention": HEADS | {"Hkv": range(1, 7), "G": range(1, 7)},
    "llm/mla_attention": {
        "T": HEADS["T"],
        "C": range(64, 3000, 8),
        "Lq": LATENT,
        "Lkv": LATENT,
        "H": range(1, 60),
        "Dp": range(64, 129, 64),
        "Dr": range(8, 65, 8),
        "Dv": HEADS["D"],
    },
    "validation/gemm": {"M": ROWS, "K": DEPTH, "N": COLS},
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=40, help="of sizes a task (default: 40)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    options = parser.parse_args()
    draw = random.Random(options.seed)

    with tempfile.TemporaryDirectory() as folder:
        tasks = shutil.copytree(ROOT / "tasks", Path(folder, "tasks"))
        for task, ranges in SIZES.items():
            cases = [
                {dim: draw.choice(values) for dim, values in ranges.items()}
                for _ in range(options.count)
            ]
            config = tasks / task / "config.yaml"
            smoke = f"smoke: {json.dumps(cases)}\n"
            config.write_text(re.sub(r"(?m)^smoke:\n(  .*\n)+", smoke, config.read_text()))
        flags = ["--device", "gpu", "--cases", "smoke", "--no-hidden", "--seed", str(options.seed)]
        results = run_for_json("run", *(tasks / task for task in SIZES), *flags)["results"]

    for result in results:
        passed = sum(case["status"] == "passed" for case in result["cases"])
        kernels = ", ".join(kernel["name"] for kernel in result["resources"])
        print(f"{result['task']}: {passed} of {options.count} passed, with {kernels}")
        if result["message"]:
            print(f"  {result['message']}")
    print(f"seed {options.seed}")
    return int(any(result["status"] != "passed" for result in results))


if __name__ == "__main__":
    sys.exit(main())
