"""Between Telegram's numeric ids and the names that the assistant gives tables and players."""

import re
from collections.abc import Iterable

_PREFIX = "telegram:"


def outside(number: int) -> str:
    return f"{_PREFIX}{number}"


def inside(name: str) -> int | None:
    """None for a table or a player of another channel."""
    return parse(name.removeprefix(_PREFIX)) if name.startswith(_PREFIX) else None


def homes_among(tables: Iterable[str]) -> list[int]:
    """The chats behind those of the tables that are on Telegram."""
    return list(filter(None, map(inside, tables)))


def shared(homes: list[int]) -> list[int]:
    """Where the whole table reads: its groups or, if it has none, its private chats."""
    return [home for home in homes if home < 0] or homes


def parse(text: str) -> int | None:
    """A user's id is positive, and a group's negative."""
    return int(text) if re.fullmatch(r"-?[1-9][0-9]{0,15}", text) else None
