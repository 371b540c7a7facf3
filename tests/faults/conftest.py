"""Souffleur in a process of its own, which a test may kill, cap or deprive of its rights."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

CHILD = Path(__file__).with_name("child.py")


class Child:
    def __init__(self, home):
        self.process = subprocess.Popen(
            [sys.executable, CHILD, home], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def send(self, **order):
        print(json.dumps(order), file=self.process.stdin, flush=True)

    def receive(self):
        """None once the process has died."""
        line = self.process.stdout.readline()
        return json.loads(line) if line.endswith("\n") else None

    def do(self, **order):
        self.send(**order)
        return self.receive()

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def spawn():
    children = []

    def spawn(home):
        children.append(Child(home))
        return children[-1]

    yield spawn
    for child in children:
        child.kill()
        child.process.communicate()
