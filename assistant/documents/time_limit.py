"""A limit on the processor time that one file may take, which a slow machine stretches."""

import time
import timeit
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import count

from assistant.documents.errors import DocumentError

_USUAL_TRIAL_SECONDS = 0.001  # A desktop computer takes half of this, or less.
_CALLS_PER_CHECK = 256

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)
_calls = count()


@cache
def slowness() -> float:
    """How many times longer than a usual machine this one needs. Never under 1."""
    trial = min(timeit.repeat(lambda: sum(range(20_000)), number=1, repeat=5))
    return max(1, trial / _USUAL_TRIAL_SECONDS)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Within it, `check_time` raises once this thread has used that much."""
    token = _deadline.set(time.thread_time() + seconds * slowness())
    try:
        yield
    finally:
        _deadline.reset(token)


def check_time() -> None:
    """Cheap enough for an inner loop."""
    deadline = None if next(_calls) % _CALLS_PER_CHECK else _deadline.get()
    if deadline is not None and time.thread_time() > deadline:
        raise DocumentError("document.too_heavy")
