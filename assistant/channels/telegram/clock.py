"""Telegram's time, which dates its messages. The host's clock may be minutes off."""

import time
from email.utils import mktime_tz, parsedate_tz

import httpx

TOLERANCE_SECONDS = 2  # A response is dated to the second, and takes a while to come.


class TelegramClock:
    def __init__(self) -> None:
        self._ahead_of_host = 0.0

    def now(self) -> float:
        return time.time() + self._ahead_of_host

    async def adjust(self, response: httpx.Response) -> None:
        if date := parsedate_tz(response.headers.get("date", "")):
            error = mktime_tz(date) - self.now()
            if abs(error) > TOLERANCE_SECONDS:
                self._ahead_of_host += error
