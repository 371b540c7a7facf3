"""The names that chats and users have outside Telegram, as tables and players."""

import re

_PREFIX = "telegram:"


def outside(number: int) -> str:
    return f"{_PREFIX}{number}"


def inside(name: str) -> int | None:
    """None for a table or a player of another channel."""
    return parse(name.removeprefix(_PREFIX)) if name.startswith(_PREFIX) else None


def parse(text: str) -> int | None:
    """A user's id is positive, and a group's negative."""
    return int(text) if re.fullmatch(r"-?[1-9][0-9]{0,15}", text) else None
