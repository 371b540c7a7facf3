from assistant.errors import ExplainedError


class VoiceError(ExplainedError):
    """A voice or a sound device cannot be used."""

    catalogue = "voice"


class DeviceError(VoiceError):
    """A microphone or a speaker is not there, or no longer answers."""
