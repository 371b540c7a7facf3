"""A limit on the requests that one person makes in a minute."""

from collections import deque


class RateLimit:
    """Counts by the date of each request, so that a backlog after a restart is no flood."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._dates: dict[int, deque[float]] = {}  # The least recently active first.

    def exceeded(self, user: int, date: float) -> bool:
        dates = self._dates.get(user, deque())
        return len(dates) == self._per_minute and dates[0] > date - 60

    def count(self, user: int, date: float) -> None:
        dates = self._dates.pop(user, deque(maxlen=self._per_minute))
        dates.append(date)
        self._dates[user] = dates
        while self._dates[idlest := next(iter(self._dates))][-1] < date - 60:
            del self._dates[idlest]
