#!/usr/bin/env python3
"""Holds kbench's times of compiled baselines against PyTorch's own: compiled_times.py RUN.json

The run is one of `--baseline compiled` or `best`. For each task, the middle one of its compiled
cases of 50 us or more is built by torch.compile. PyTorch's events time it on a held stream, and
then Triton's do_bench, which may time Python instead. Tasks whose inputs need `prepare` are left
out. Exits 1 if the first time differs by more than 5%.
"""

import json
import multiprocessing
import os
import re
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from inspect import signature
from multiprocessing.synchronize import Barrier, Lock
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

import torch
from harness import Json, run_for_json
from torch._inductor.runtime.triton_heuristics import CachingAutotuner
from triton.testing import do_bench

DTYPES = {"fp32": torch.float32, "fp16": torch.float16, "bf16": torch.bfloat16}
DTYPES["fp8"] = torch.float8_e4m3fn
QUEUEING_CYCLES = 20_000_000
FLUSH_BYTES = 256 << 20  # As in do_bench.


def chosen_cases(run: Json) -> list[Json]:
    chosen = []
    for result in run["results"]:
        folder = Path(result["task_origin"]["folder"])
        cases = [one for one in result["cases"] if one["baseline"] == "compiled"]
        cases = [one for one in cases if (one["reference_ms"] or 0) >= 0.05]
        if not cases or "prepare:" in (folder / "config.yaml").read_text():
            continue
        case = sorted(cases, key=lambda one: one["reference_ms"])[(len(cases) - 1) // 2]
        inputs = run_for_json("list", folder)["tasks"][0]["inputs"]
        chosen.append(result | {"case": case, "inputs": inputs, "folder": folder})
    return chosen


def draw(task: Json) -> list[torch.Tensor]:
    tensors = []
    for one in task["inputs"]:
        name = one["dtype"] or task["dtype"]
        values = torch.randn(task["case"]["shapes"][one["name"]], device="cuda")
        is_float = name in DTYPES
        tensors.append(
            values.to(DTYPES[name]) if is_float else (values > 0).to(getattr(torch, name))
        )
    return tensors


def on_gpu(factory: Callable[..., torch.Tensor], *arguments: Any, **keywords: Any) -> torch.Tensor:
    return factory(*arguments, **{**keywords, "device": "cuda"})


def load_forward(folder: Path) -> Callable[..., Any]:
    """torch.compile does not always follow a default device, so each factory is given one."""
    source = (folder / "reference.py").read_text()
    name = f"{folder.parent.name}_{folder.name}"
    sys.modules[name] = ModuleType(name)  # torch.compile imports a function's module.
    scope = vars(sys.modules[name])
    scope["on_gpu"] = on_gpu
    exec(re.sub(r"(torch\.(arange|empty|eye|full|ones|zeros))\(", r"on_gpu(\1, ", source), scope)
    forward: Callable[..., Any] = scope["forward"]
    return forward


def time_queued(call: Callable[[], Any]) -> float:
    time.sleep(0.01)
    start, end = (torch.Event("cuda", enable_timing=True) for _ in range(2))
    torch.cuda._sleep(QUEUEING_CYCLES)
    torch.empty(FLUSH_BYTES, dtype=torch.uint8, device="cuda").zero_()
    start.record()
    call()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end))


def compile_task(task: Json) -> Callable[..., Any]:
    forward = load_forward(task["folder"])
    dims = task["case"]["dims"] | {"fp8": DTYPES["fp8"]}
    arguments = {name: dims[name] for name in signature(forward).parameters if name in dims}
    compiled = partial(torch.compile(forward, dynamic=False), **arguments)
    compiled(*draw(task))
    torch.cuda.empty_cache()
    return compiled


def work(tasks: list[Json], gpu: Lock, all_compiled: Barrier) -> None:
    torch._inductor.config.compile_threads = 1
    torch.set_grad_enabled(False)
    torch.backends.cudnn.allow_tf32 = False
    tune = CachingAutotuner.autotune_to_one_config

    def tune_alone(*arguments: Any, **keywords: Any) -> None:
        with gpu:
            tune(*arguments, **keywords)

    try:
        with patch.object(CachingAutotuner, "autotune_to_one_config", tune_alone):
            functions = [compile_task(task) for task in tasks]
    finally:
        all_compiled.wait()
    differs = False
    for task, function in zip(tasks, functions, strict=True):
        with gpu:
            call = partial(function, *draw(task))
            theirs = statistics.median(time_queued(call) for _ in range(9))
            unheld = do_bench(call, 10, 40, return_mode="median")
            del call
            torch.cuda.empty_cache()
        ours = task["case"]["reference_ms"]
        differs |= abs(ours / theirs - 1) > 0.05
        name = f"{task['task']} {task['case']['name']}"
        ratios = f"{ours / theirs:.3f} of PyTorch's, {ours / unheld:.3f} of do_bench's"
        print(f"{name}: {ours:.4f} ms, {ratios}", flush=True)
    sys.exit(differs)


def main() -> int:
    tasks = chosen_cases(json.loads(Path(sys.argv[1]).read_text()))
    count = min(len(tasks), len(os.sched_getaffinity(0)))
    spawn = multiprocessing.get_context("spawn")  # Importing Inductor has started the driver.
    shared = (spawn.Lock(), spawn.Barrier(count))
    workers = [spawn.Process(target=work, args=(tasks[i::count], *shared)) for i in range(count)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    return int(any(worker.exitcode for worker in workers))


if __name__ == "__main__":
    sys.exit(main())
