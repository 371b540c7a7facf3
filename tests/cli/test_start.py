import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import signal, sys, time
signal.signal(signal.SIGINT, lambda *_: sys.exit(7))
print("ready", flush=True)
time.sleep(60)
"""
LAUNCHER = "import start, sys; sys.exit(start.run_to_the_end([sys.executable, '-c', sys.argv[1]]))"


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
def test_ctrl_c_is_left_to_the_program_that_was_started():
    with subprocess.Popen(
        [sys.executable, "-c", LAUNCHER, PROGRAM],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as launcher:
        launcher.stdout.readline()
        os.killpg(launcher.pid, signal.SIGINT)
        assert launcher.stderr.read() == b""
    assert launcher.returncode == 7
