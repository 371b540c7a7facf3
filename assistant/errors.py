"""Faults that the user can mend."""

from typing import ClassVar

import locales


class ExplainedError(Exception):
    """`key` and `values` name a message of the class's catalogue."""

    catalogue: ClassVar[str]

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key, values)
        self.key = key
        self._values = values

    def message(self, language: str) -> str:
        """One sentence, with the remedy."""
        return locales.catalogue(language, self.catalogue)(self.key, **self._values)
