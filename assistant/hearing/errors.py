"""What can go wrong between a sound and its words."""

from locales import catalogue


class HearingError(Exception):
    """`key` and `values` name a message of the `hearing` catalogue."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key, values)
        self.key = key
        self._values = values

    def message(self, language: str) -> str:
        """One sentence, with the remedy."""
        return catalogue(language, "hearing")(self.key, **self._values)
