from assistant.errors import ExplainedError


class VoiceError(ExplainedError):
    """A voice or a sound device cannot be used."""

    catalogue = "voice"
