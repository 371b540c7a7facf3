"""Words to sound. Importing this loads no sound library."""

from assistant.sound.errors import VoiceError
from assistant.speaking.voice import Voice

__all__ = ["Voice", "VoiceError"]
