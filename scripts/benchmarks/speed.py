#!/usr/bin/env python3
"""Measures how quick and how repeatable kbench is. See docs/measurements/performance.md.

Usage: speed.py [PART]...    With no part, all that need a GPU. Every run starts with empty caches.
"""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from harness import KBENCH, ROOT, Json

HERE = Path(__file__).resolve().parent
GELU = ROOT / "tasks/level1/gelu"


@dataclass
class Finished:
    seconds: float
    peak_megabytes: float
    output: str

    def results(self) -> list[Json]:
        return list(json.loads(self.output)["results"])


def empty_caches(folder: str) -> dict[str, str]:
    names = ("XDG_CACHE_HOME", "CUPY_CACHE_DIR", "CUDA_CACHE_PATH", "TORCH_EXTENSIONS_DIR")
    return os.environ | dict.fromkeys(names, folder)


def timed(*command: object) -> Finished:
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile("w+") as log:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), env=empty_caches(cache), stdout=subprocess.PIPE, stderr=log
        )
        assert process.stdout
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status != 0:
            log.seek(0)
            sys.exit(f"{command[:3]} failed:\n{log.read()[-2000:]}")
    return Finished(seconds, usage.ru_maxrss / 1024, output)


def judge(*arguments: object, device: str = "gpu") -> Finished:
    return timed(KBENCH, "run", *arguments, "--device", device, "--json", "-")


def baseline(kernels: list[Path]) -> Finished:
    return timed(sys.executable, HERE / "baseline.py", *kernels)


def candidate(number: int) -> str:
    threads = 128 + 64 * (number % 5)
    per_block = 4 * threads + 128 * (number // 5)
    source = (HERE / "gelu_candidate.hip").read_text()
    return source.replace("= 256;", f"= {threads};").replace("= 1024;", f"= {per_block};")


def write_candidates(folder: str, count: int) -> list[Path]:
    paths = [Path(folder, f"{number:04}.hip") for number in range(count)]
    for number, path in enumerate(paths):
        path.write_text(candidate(number))
    return paths


def one() -> None:
    ours = statistics.median(judge(GELU).seconds for _ in range(3))
    theirs = min(baseline([HERE / "gelu_candidate.hip"]).seconds for _ in range(2))
    print(f"one verdict: {ours:.2f} s; baseline {theirs:.2f} s; {theirs / ours:.1f} times faster")


def sweep() -> None:
    with tempfile.TemporaryDirectory() as folder:
        kernels = write_candidates(folder, 100)
        ours = judge(GELU, "--kernel", folder).seconds
        theirs = baseline(kernels).seconds
    print(
        f"100 candidates: {ours:.1f} s; baseline {theirs:.1f} s; {theirs / ours:.1f} times faster"
    )


def extension() -> None:
    source = ROOT / "examples/tutorial/gelu_extension.hip"
    ours = statistics.median(judge(GELU, "--kernel", source).seconds for _ in range(3))
    theirs = timed(sys.executable, HERE / "torch_build.py", source).seconds
    print(f"an extension: {ours:.2f} s; PyTorch {theirs:.1f} s; {theirs / ours:.1f} times faster")


def modules() -> None:
    samples = ROOT / "tests/hosted/linear_scale_relu"
    problem = (samples / "problem.py").read_text()
    module = (samples / "passed-renamed-weights.py").read_text()
    with tempfile.TemporaryDirectory() as folder:
        problems, run = Path(folder, "level1"), Path(folder, "run")
        problems.mkdir()
        run.mkdir()
        for number in range(1, 11):
            text = problem.replace("batch_size = 512", f"batch_size = {128 * number}")
            (problems / f"{number}_Linear.py").write_text(text)
            for sample in range(10):
                # Each has code of its own, in both halves.
                text = module.replace("epilogue", f"epilogue_{number}_{sample}")
                (run / f"level_1_problem_{number}_sample_{sample}_kernel.py").write_text(text)
        for cases in ("all", "source"):
            seconds = judge(problems, "--kernel", run, "--cases", cases).seconds
            print(f"100 new modules for 10 new problems, at {cases} sizes: {seconds:.1f} s")


def serve() -> None:
    command = [str(KBENCH), "serve", "--device", "gpu"]
    times = []
    with (
        tempfile.TemporaryDirectory() as cache,
        subprocess.Popen(
            command, env=empty_caches(cache), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as server,
    ):
        assert server.stdin and server.stdout
        for number in range(11):
            started = time.perf_counter()
            request = {"task": str(GELU), "source": candidate(number)}
            server.stdin.write(json.dumps(request).encode() + b"\n")
            server.stdin.flush()
            assert json.loads(server.stdout.readline())["status"] == "passed"
            times.append(time.perf_counter() - started)
    later = times[1:]
    print(f"serve: median {statistics.median(later):.3f} s, slowest {max(later):.3f} s")


def tensor_ops() -> None:
    print(timed(KBENCH.parent / "tests/bench_tensor_ops").output, end="")


def repeat() -> None:
    tasks = [ROOT / "tasks/level1" / name for name in ("gelu", "softmax", "square_matmul")]
    runs = [judge(*tasks, "--cases", "listed").results() for _ in range(10)]
    for results in zip(*runs, strict=True):
        for cases in zip(*(result["cases"] for result in results), strict=True):
            middle = statistics.median(case["speedup"] for case in cases)
            worst = max(abs(case["speedup"] / middle - 1) for case in cases)
            covered = sum(c["speedup_ci"][0] <= middle <= c["speedup_ci"][1] for c in cases)
            print(
                f"{results[0]['task']} {cases[0]['name']}: {1e3 * cases[0]['kernel_ms']:.0f} us, "
                f"within {worst:.2%} of the median, which {covered} of 10 intervals cover:",
                *(f"{case['speedup']:.3f}" for case in cases),
            )


def double() -> None:
    def milliseconds(rounds: int) -> float:
        options = ["--case", "case1", "--define", f"ROUNDS={rounds}"]
        run = judge(GELU, "--kernel", HERE / "slow_gelu.hip", *options)
        return float(run.results()[0]["cases"][0]["kernel_ms"])

    once, twice = milliseconds(10000), milliseconds(20000)
    print(f"twice the work: {once:.3f} ms, then {twice:.3f} ms, or {twice / once:.3f} times")


def profiler() -> None:
    cases = judge(GELU, "--no-hidden").results()[0]["cases"]
    ours = {math.prod(case["shapes"]["x"]): 1e3 * case["reference_ms"] for case in cases}
    theirs = timed(sys.executable, HERE / "profiled.py", *ours).output.split()
    for (elements, time_us), text in zip(ours.items(), theirs, strict=True):
        print(f"LibTorch's GELU of {elements}: {time_us:.1f} us; CUPTI {1e3 * float(text):.1f} us")


def memory() -> None:
    from cupy.cuda.runtime import memGetInfo

    free = [memGetInfo()[0]]
    run = threading.Thread(target=judge, args=(GELU,))
    run.start()
    while run.is_alive():
        free.append(memGetInfo()[0])
        time.sleep(0.002)
    # The largest case has an input, an output and the reference's output of 2 GiB each.
    print(f"device memory beyond GELU's tensors: {(free[0] - min(free)) / 2**30 - 6:.2f} GiB")


def cpu() -> None:
    for count in (1, 100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            write_candidates(folder, count)
            run = judge(GELU, "--kernel", folder, device="cpu")
        print(f"CPU device, {count} new: {run.seconds:.2f} s, {run.peak_megabytes:.0f} MiB at most")


def emulator() -> None:
    subjects = {"GELU": (GELU, 5), "the suite's smoke and hidden cases": (ROOT / "tasks", 1)}
    for name, (path, runs) in subjects.items():
        seconds: dict[str, list[float]] = {"gfx942": [], "host": []}
        for seed in range(runs):
            for arch, times in seconds.items():
                times.append(judge(path, "--arch", arch, "--seed", seed, device="cpu").seconds)
        ours, host = (statistics.median(times) for times in seconds.values())
        print(f"{name}: {ours:.2f} s on gfx942; {host:.2f} s on the host; {ours / host:.2f} times")


ON_GPU = [
    one,
    sweep,
    extension,
    modules,
    serve,
    tensor_ops,
    repeat,
    double,
    profiler,
    memory,
]

if __name__ == "__main__":
    parts = {part.__name__: part for part in [*ON_GPU, cpu, emulator]}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(f"{__doc__}Parts: {', '.join(parts)}")
    for part in [parts[name] for name in sys.argv[1:]] or ON_GPU:
        part()
        sys.stdout.flush()
