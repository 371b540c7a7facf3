"""`souffleur voice`, up to the point where the sound libraries are needed."""

import signal
import sys

from assistant.channels.terminal.client import LocalClient
from assistant.sound import libraries
from assistant.sound.errors import VoiceError


def run(client: LocalClient) -> int:
    try:
        libraries.require(VoiceError)
    except VoiceError as error:
        print(error.message(client.language()), file=sys.stderr)
        return 1
    from assistant.channels.microphone.session import Session

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return Session(client).run()
