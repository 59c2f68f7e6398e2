"""The process of a job."""

import json
import subprocess
import sys
from select import select

from support.command import ROOT

_WITH_A_TASK_THAT_READS_ITS_INPUT = """
import os, sys, time, types

def wait(folder, listener):
    listener.tell(f"Read {os.read(0, 1)}")
    for _ in range(3000):
        time.sleep(0.01)

sys.modules["lifesent.web.tasks"] = types.SimpleNamespace(TASKS={"wait": wait})
from lifesent.web.worker import main
main()
"""


def test_nothing_waits_on_standard_input_and_closing_the_pipe_still_cancels(tmp_path):
    """On Windows, a library that so much as looks at standard input hangs while another thread reads it."""
    command = [sys.executable, "-c", _WITH_A_TASK_THAT_READS_ITS_INPUT]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT / "src", **pipes) as worker:
        print(json.dumps([str(tmp_path), "wait", {}]), file=worker.stdin, flush=True)
        assert select([worker.stdout], [], [], 30)[0], "the task is waiting on standard input"
        assert json.loads(worker.stdout.readline()) == {"progress": {"doing": "Read b''"}}
        assert json.loads(worker.communicate()[0]) == {"state": "cancelled"}
