"""At the table, the trace of a bug goes to a file for a report, and not to the screen."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

FILE_NAME = "last-fault.txt"


class _LastFault(logging.Handler):
    def __init__(self, path: Path) -> None:
        super().__init__(logging.ERROR)
        self._path = path

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            self._path.touch(mode=0o600)
            self._path.write_text(self.format(record), encoding="utf-8", errors="replace")


@contextmanager
def kept_in(home: Path) -> Iterator[None]:
    log, handler = logging.getLogger("assistant.souffleur"), _LastFault(home / FILE_NAME)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
