"""The `[hearing]` section of the configuration."""

from typing import Literal

from msgspec import Struct

AUTO = "auto"


class HearingSettings(Struct, frozen=True, forbid_unknown_fields=True):
    model: str = AUTO
    second_model: str = AUTO
    device: Literal["cpu", "cuda", "auto"] = "cpu"
    server: str = ""
    server_model: str = "whisper-1"
    server_key: str = ""

    def __repr__(self) -> str:
        return f"HearingSettings(model={self.model!r}, device={self.device!r})"  # Never the key.
