"""The `[voice]` section of the configuration."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class VoiceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    engine: Literal["system", "pyttsx3", "espeak-ng", "piper"] = "system"
    voices: dict[str, str] = {}  # By language: the engine's name for a voice, or a Piper folder.
    speed: Annotated[float, Meta(ge=0.5, le=2)] = 1.0
    aloud: bool = True  # Whether `souffleur voice` speaks its replies.
    speaker: str = ""  # A device's number or part of its name; the system's choice if empty.
    microphone: str = ""
    push_to_talk: bool = False
    pause: Annotated[float, Meta(ge=0.3, le=3)] = 0.8  # The seconds of silence that end an order.
