"""Answers one JSON request a line. PyTorch is loaded once, and each problem gets a fork."""

import gc
import json
import os
import resource
import signal
import sys
import time
import warnings
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

# A GPU context would not survive the fork, and nothing here needs one.
os.environ.update(CUDA_VISIBLE_DEVICES="", HIP_VISIBLE_DEVICES="")

import torch  # noqa: E402

from .convert import convert  # noqa: E402
from .refusal import OutOfTime, describe  # noqa: E402

GRACE_SECONDS = 10
WAITING_FACTOR = 5  # A problem that sleeps uses no processor time.


def limit_resources(seconds: float, gibibytes: int) -> None:
    def expire(_number: int, _frame: FrameType | None) -> None:
        raise OutOfTime(f"not converted within {seconds:g} s")

    for number in (signal.SIGPROF, signal.SIGALRM):
        signal.signal(number, expire)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds * WAITING_FACTOR)
    data_pages = int(Path("/proc/self/statm").read_text().split()[5])
    for kind, wanted in (
        (resource.RLIMIT_CPU, int(seconds) + GRACE_SECONDS),
        (resource.RLIMIT_DATA, data_pages * resource.getpagesize() + (gibibytes << 30)),
    ):
        most = resource.getrlimit(kind)[1]
        limit = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(kind, (limit, limit))


def convert_and_exit(request: dict[str, Any], file: str, folder: Path) -> NoReturn:
    try:
        try:
            limit_resources(request["timeout"], request["gibibytes"])
            reply = convert(file, folder, request["source_inputs"])
        except BaseException as error:
            reply = dict(describe(error, file))
        (folder / "reply.json").write_text(json.dumps(reply))
    finally:
        os._exit(0)


def wait_for(child: int, seconds: float) -> int:
    """Its exit code. A problem can catch the child's own alarm, but not this one."""
    signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, seconds)
    os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    signal.setitimer(signal.ITIMER_REAL, 0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def answer(request: dict[str, Any], private_files: list[int]) -> dict[str, Any]:
    file, folder = (os.fsdecode(bytes(request[key])) for key in ("file", "folder"))
    os.makedirs(folder)
    start = time.monotonic()
    child = os.fork()
    if child == 0:
        for descriptor in private_files:
            os.close(descriptor)
        os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
        convert_and_exit(request, file, Path(folder))
    code = wait_for(child, request["timeout"] * WAITING_FACTOR + GRACE_SECONDS)
    try:
        reply = json.loads(Path(folder, "reply.json").read_text())
    except (OSError, ValueError):
        how = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        how = "killed: out of time, or of memory" if code == -signal.SIGKILL else how
        reply = {"reason": "crashed", "message": f"{file}: Python ended while converting ({how})"}
    return {**reply, "seconds": time.monotonic() - start}


def serve() -> None:
    # SIGHUP says that kbench was killed. A problem that is being converted must go too.
    signal.signal(signal.SIGHUP, lambda *_: os.killpg(0, signal.SIGKILL))
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", errors="replace")
    for stream in (0, 1):  # Out of the way of what problems read and print.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    # The first use of a meta kernel imports much more of PyTorch.
    torch.nn.functional.gelu(torch.empty(2, device="meta") + 1).softmax(0)
    __import__("torch._dynamo")
    gc.freeze()
    print("ready", file=replies, flush=True)
    for line in requests:
        reply = answer(json.loads(line), [requests.fileno(), replies.fileno()])
        print(json.dumps(reply, ensure_ascii=False), file=replies, flush=True)
