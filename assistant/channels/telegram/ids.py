"""The names that tables and players have outside Telegram."""

_PREFIX = "telegram:"


def outside(number: int) -> str:
    return f"{_PREFIX}{number}"


def user_of(player: str) -> int | None:
    """None for someone whom the bot cannot write to: the terminal, or an anonymous admin."""
    number = player.removeprefix(_PREFIX)
    return int(number) if number != player and number.isdecimal() else None
