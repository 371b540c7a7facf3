"""Work that keeps its order within a lane, and never waits for another lane."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress

Job = Callable[[], Awaitable[None]]


class Lanes:
    def __init__(self, tasks: asyncio.TaskGroup) -> None:
        self._tasks = tasks
        self._queues: dict[Hashable, deque[Job]] = {}
        self._idle = asyncio.Event()
        self._idle.set()
        self._open = True

    def __contains__(self, lane: Hashable) -> bool:
        return lane in self._queues

    def add(self, lane: Hashable, job: Job) -> None:
        if lane not in self._queues:
            self._queues[lane] = deque()
            self._idle.clear()
            self._tasks.create_task(self._drain(lane))
        self._queues[lane].append(job)

    def close(self) -> None:
        """The jobs under way go on, and no other starts."""
        self._open = False

    async def finish(self, seconds: float) -> None:
        """Wait until every lane is empty, or for this long at most."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._idle.wait()

    async def _drain(self, lane: Hashable) -> None:
        queue = self._queues[lane]
        while queue and self._open:
            started = time.perf_counter()
            await queue.popleft()()
            if queue:  # Rest as long as it worked, so that a flood leaves time for the others.
                await asyncio.sleep(min(time.perf_counter() - started, 0.01))
        del self._queues[lane]
        if not self._queues:
            self._idle.set()
