"""The `[telegram]` section of the configuration."""

from typing import Annotated

from msgspec import Meta, Struct


class TelegramSettings(Struct, frozen=True, forbid_unknown_fields=True):
    token: str = ""
    api: Annotated[str, Meta(pattern="^https?://")] = "https://api.telegram.org"
    chats: tuple[int, ...] = ()  # The only chats served. Empty: all.
    requests_per_minute: Annotated[int, Meta(ge=1)] = 60  # For each user.
    late_after_minutes: Annotated[int, Meta(ge=1)] = 10  # An older request is not rolled.
    voice_replies: bool = True  # A voice note gets one back, after the text.

    def __repr__(self) -> str:
        return f"TelegramSettings(api={self.api!r})"  # Never the token.
