"""The machine's microphones and speakers, as PortAudio sees them."""

import sys
import threading
from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from assistant.sound import libraries
from assistant.sound.errors import DeviceError, VoiceError

Direction = Literal["input", "output"]

_BUFFER_SECONDS = 0.1
# These take no blocking writes. Windows lists the same speakers under its other interfaces.
_UNWRITABLE = ("output", "Windows WDM-KS")

playing = threading.Lock()


class Device(Struct, frozen=True):
    number: int
    name: str
    rate: int
    default: bool


def portaudio() -> Any:
    libraries.require(VoiceError)
    try:
        import sounddevice
    except OSError as error:
        raise VoiceError("device.no_portaudio") from error
    except Exception as error:  # PortAudio starts on import, so its own error has no name yet.
        raise VoiceError("device.no_sound_system") from error
    return sounddevice


def devices(direction: Direction) -> list[Device]:
    sound = portaudio()
    default = sound.default.device[direction]
    return [
        Device(found["index"], found["name"], int(found["default_samplerate"]), number == default)
        for number, found in enumerate(sound.query_devices())
        if found[f"max_{direction}_channels"]
        and (direction, sound.query_hostapis(found["hostapi"])["name"]) != _UNWRITABLE
    ]


def choose(direction: Direction, wanted: str) -> Device:
    """The device of that number or name, or with that in its name; else the system's choice."""
    present = devices(direction)
    if not present:
        raise DeviceError("device.no_microphone" if direction == "input" else "device.no_speaker")
    if not wanted:
        return max(present, key=lambda device: device.default)
    part = wanted.casefold()
    matching = [
        device for device in present if part in (str(device.number), device.name.casefold())
    ]
    if not matching and not part.isdigit():
        matching = [device for device in present if part in device.name.casefold()]
    if not matching:
        raise DeviceError("device.unknown", name=wanted)
    return matching[0]


def play(device: Device, blocks: Iterable[bytes]) -> None:
    """Return once the last of these 16-bit mono samples has been played."""
    sound = portaudio()
    try:
        with sound.RawOutputStream(
            device.rate, device=device.number, channels=1, dtype="int16", latency=_BUFFER_SECONDS
        ) as stream:
            for block in blocks:
                stream.write(block)
    except sound.PortAudioError as error:
        raise DeviceError("device.speaker_lost", name=device.name) from error


def rescan() -> None:
    """PortAudio lists devices only as it starts. A restart closes any open stream."""
    sound = portaudio()
    with playing:
        sound._terminate()
        try:
            sound._initialize()
        except sound.PortAudioError as error:
            del sys.modules[sound.__name__]  # So that the next use starts it again.
            raise VoiceError("device.no_sound_system") from error
