"""Work that keeps its order within a queue_key, and never waits for another queue_key."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress

Job = Callable[[], Awaitable[None]]


class JobQueues:
    def __init__(self, tasks: asyncio.TaskGroup) -> None:
        self._tasks = tasks
        self._queues: dict[Hashable, deque[Job]] = {}
        self._idle = asyncio.Event()
        self._idle.set()
        self._open = True

    def __contains__(self, queue_key: Hashable) -> bool:
        return queue_key in self._queues

    def add(self, queue_key: Hashable, job: Job) -> None:
        if queue_key not in self._queues:
            self._queues[queue_key] = deque()
            self._idle.clear()
            self._tasks.create_task(self._drain(queue_key))
        self._queues[queue_key].append(job)

    def close(self) -> None:
        """The jobs under way go on, and no other starts."""
        self._open = False

    async def finish(self, seconds: float) -> None:
        """Wait until every queue_key is empty, or for this long at most."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._idle.wait()

    async def _drain(self, queue_key: Hashable) -> None:
        queue = self._queues[queue_key]
        while queue and self._open:
            started = time.perf_counter()
            await queue.popleft()()
            if queue:  # Rest as long as it worked, so that a flood leaves time for the others.
                await asyncio.sleep(min(time.perf_counter() - started, 0.01))
        del self._queues[queue_key]
        if not self._queues:
            self._idle.set()
