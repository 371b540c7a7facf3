from locales import catalogue


class VoiceError(Exception):
    """A voice or a sound device cannot be used. The key names a sentence with the remedy."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key, values)
        self.key = key
        self._values = values

    def message(self, language: str) -> str:
        return catalogue(language, "voice")(self.key, **self._values)
