"""A server in a process of its own, for the benchmark and the screenshots."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools import ROOT


@contextmanager
def serving(*arguments: object, checkout: Path = ROOT) -> Iterator[str]:
    """Run Python with these arguments, and give the address in its first line of standard error.

    The app's address carries its token, which it would not print if the environment fixed one.
    """
    environment = os.environ | {"LIFESENT_TOKEN": ""}
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, cwd=checkout / "src", env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            yield next(word for word in process.stderr.readline().split() if word.startswith("http"))
        finally:
            process.terminate()
