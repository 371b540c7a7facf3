"""`souffleur voice --devices`."""

import sys

from assistant.config import Config
from assistant.sound.devices import devices
from assistant.sound.errors import VoiceError
from locales import catalogue


def run(config: Config) -> int:
    say = catalogue(config.language, "voice")
    try:
        kinds = {
            say("devices.microphones"): devices("input"),
            say("devices.speakers"): devices("output"),
        }
    except VoiceError as error:
        print(error.message(config.language), file=sys.stderr)
        return 1
    for title, present in kinds.items():
        print(title)
        for device in present:
            name = say("devices.default", name=device.name) if device.default else device.name
            print(f"{device.number:4}  {name}")
        if not present:
            print(f"      {say('devices.none')}")
    return 0
