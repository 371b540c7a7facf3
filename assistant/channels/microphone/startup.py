"""`souffleur voice`, up to the point where the sound libraries are needed."""

import signal
import sys

from assistant.channels.terminal.seat import Seat
from assistant.sound import libraries
from assistant.sound.errors import VoiceError


def run(seat: Seat) -> int:
    try:
        libraries.require(VoiceError)
    except VoiceError as error:
        print(error.message(seat.language()), file=sys.stderr)
        return 1
    from assistant.channels.microphone.session import Session

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return Session(seat).run()
