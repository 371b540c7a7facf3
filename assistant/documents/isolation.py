"""Parsing a file in a process of its own, which is killed if it takes too much time or memory.

A few kilobytes of spreadsheet or PDF can ask a parser for gigabytes, or crash it.
"""

import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import msgspec
import psutil
from msgspec import Struct

from assistant import limits
from assistant.documents.contents import Allowance, Contents
from assistant.documents.errors import DocumentError
from assistant.documents.formats import Format
from assistant.documents.time_limit import slowness

_PACKAGE_ROOT = Path(__file__).parents[2]
_WATCH_SECONDS = 0.005
_CLOCK_PER_PROCESSOR_SECOND = 20  # A busy machine is no reason to refuse a file.


class Parsed(Struct, frozen=True):
    """The parser's output: the contents, or the key and values of a `DocumentError`."""

    contents: Contents = Contents()
    refusal: tuple[str, dict[str, int]] | None = None


def parse(content: bytes, file_format: Format, allowance: Allowance) -> Contents:
    arguments = [file_format, msgspec.json.encode(allowance).decode()]
    command = [sys.executable, "-m", "assistant.documents.parser", *arguments]
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    with (
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=nowhere, cwd=_PACKAGE_ROOT
        ) as child,
        ThreadPoolExecutor(1) as thread,
    ):
        most_memory = limits.PARSER_MEMORY_BYTES + len(content)
        exchange = thread.submit(child.communicate, content)
        try:
            _watch(child.pid, exchange, allowance.seconds * slowness(), most_memory)
        finally:
            child.kill()
    if child.returncode:
        raise DocumentError("document.damaged")
    parsed = msgspec.msgpack.decode(exchange.result()[0], type=Parsed)
    if parsed.refusal:
        key, values = parsed.refusal
        raise DocumentError(key, **values)
    return parsed.contents


def _watch(
    pid: int, exchange: Future[tuple[bytes, bytes]], seconds: float, most_memory: int
) -> None:
    """Return once the parser has ended, or raise as soon as it is past a limit."""
    deadline = time.monotonic() + seconds * _CLOCK_PER_PROCESSOR_SECOND
    while wait([exchange], _WATCH_SECONDS).not_done:
        with suppress(psutil.Error):  # It has just ended.
            # On Windows, a virtual environment's interpreter is a launcher with a child.
            launched = psutil.Process(pid)
            processes = [launched, *(launched.children() if psutil.WINDOWS else ())]
            memory = sum(process.memory_info().rss for process in processes)
            spent = sum(sum(process.cpu_times()[:2]) for process in processes)
            if memory > most_memory or spent > seconds or time.monotonic() > deadline:
                raise DocumentError("document.too_heavy")
