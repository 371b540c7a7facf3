"""Jobs that run in order under one key, and never wait for those under another."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine, Hashable
from contextlib import suppress
from functools import partial

Job = Callable[[], Coroutine[object, None, None]]


class JobQueues:
    def __init__(self, tasks: asyncio.TaskGroup) -> None:
        self._tasks = tasks
        self._queues: dict[Hashable, deque[Job]] = {}
        self._idle = asyncio.Event()
        self._idle.set()
        self._open = True

    def __contains__(self, key: Hashable) -> bool:
        return key in self._queues

    def add(self, key: Hashable, job: Job, patience: float | None = None) -> None:
        """Past `patience` seconds, the job goes on and the next one starts beside it."""
        if patience is not None:
            job = partial(self._wait_for, job, patience)
        if key not in self._queues:
            self._queues[key] = deque()
            self._idle.clear()
            self._tasks.create_task(self._drain(key))
        self._queues[key].append(job)

    def close(self) -> None:
        """The jobs under way go on, and no other starts."""
        self._open = False

    async def finish(self, seconds: float) -> None:
        """Wait until every queue is empty, or for this long at most."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._idle.wait()

    async def _wait_for(self, job: Job, seconds: float) -> None:
        await asyncio.wait([self._tasks.create_task(job())], timeout=seconds)

    async def _drain(self, key: Hashable) -> None:
        queue = self._queues[key]
        while queue and self._open:
            started = time.perf_counter()
            await queue.popleft()()
            if queue:  # Rest as long as it worked, so that a flood leaves time for the others.
                await asyncio.sleep(min(time.perf_counter() - started, 0.01))
        del self._queues[key]
        if not self._queues:
            self._idle.set()
