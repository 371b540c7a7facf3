"""Words to sound. Importing this loads no sound library."""

from assistant.speaking.errors import VoiceError
from assistant.speaking.voice import Voice

__all__ = ["Voice", "VoiceError"]
