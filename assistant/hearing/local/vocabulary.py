"""A model's tokens, as the search needs them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from assistant.understanding.lexicon.tokens import fold

_STOPS = (".", "!", " !", "?", " ?", "...")
_SIGNS = "+-–−"


class Spelling(NamedTuple):
    text: str
    letters: str  # With digits and signs, but no case, space or punctuation.
    inside_word: bool  # It goes on with the word before.


class Vocabulary(ABC):
    """`end` closes a text, and comes after every token that is part of one."""

    def __init__(
        self, tokenizer: Tokenizer, end: int, never: Iterable[int], never_first: Iterable[int] = ()
    ) -> None:
        self._tokenizer = tokenizer
        self.end = end
        self.never = np.array([*never])
        self.never_first = np.array([*self.never, *never_first])
        marks = (tokenizer.encode(mark, add_special_tokens=False).ids for mark in _STOPS)
        self.stops = [*{end, *(tokens[0] for tokens in marks)}]
        self.spelling = cache(self._spelling)

    @abstractmethod
    def opening(self, prompt: str, language: str) -> list[int]:
        """What comes before the first word of a transcript."""

    def encode(self, text: str) -> list[int]:
        """A name that spells one of the model's own marks must not act as one."""
        tokens = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids
        return [token for token in tokens if token < self.end]

    def decode(self, tokens: tuple[int, ...]) -> str:
        return str(self._tokenizer.decode([it for it in tokens if it < self.end])).strip()

    def _spelling(self, token: int) -> Spelling:
        text = self._tokenizer.decode([token]) if token < self.end else ""
        letters = "".join(c for c in fold(text) if c.isalnum() or c in _SIGNS)
        return Spelling(text, letters, text[:1].isalnum())
