"""What kbench starts: `main.py MODULE`. Its packages are beside this file, and so on the path."""

import os
import shutil
import signal
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def end_with_kbench(*_: object) -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    # It says that kbench was killed, which may happen while PyTorch loads.
    signal.signal(signal.SIGHUP, end_with_kbench)
    from kbench_sandbox.server import Server

    Server(FOLDER).serve(sys.argv[1])
    end_with_kbench()
