"""Whisper's tokens."""

import json
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from assistant.understanding.lexicon.tokens import fold

_LONGEST_PROMPT = 220  # Half of what the decoder can hold.
_STOPS = (".", "!", " !", "?", " ?", "...")
_SIGNS = "+-–−"


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.end: int = self._mark("endoftext")
        generation = json.loads((folder / "generation_config.json").read_bytes())
        special = range(self.end + 1, self._tokenizer.get_vocab_size())
        self.never = np.array([*generation["suppress_tokens"], *special])
        self.never_first = np.append(self.never, generation["begin_suppress_tokens"])
        marks = (self._tokenizer.encode(mark, add_special_tokens=False).ids for mark in _STOPS)
        self.stops = [self.end, *(tokens[0] for tokens in marks)]
        self._spellings: dict[int, tuple[str, bool]] = {}

    def encode(self, text: str) -> list[int]:
        """A name that spells one of Whisper's own marks must not act as one."""
        tokens = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids
        return [token for token in tokens if token < self.end]

    def decode(self, tokens: tuple[int, ...]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def opening(self, prompt: str, language: str) -> list[int]:
        """What comes before the first word of a transcript."""
        marks = ("startofprev", "startoftranscript", language, "transcribe", "notimestamps")
        before, *task = map(self._mark, marks)
        return [before, *self.encode(prompt)[-_LONGEST_PROMPT:], *task] if prompt else task

    def spelling(self, token: int) -> tuple[str, bool]:
        """A token's letters, digits and signs, and whether it goes on with the word before."""
        if token not in self._spellings:
            text = self._tokenizer.decode([token])
            letters = "".join(c for c in fold(text) if c.isalnum() or c in _SIGNS)
            self._spellings[token] = letters, text[:1].isalnum()
        return self._spellings[token]

    def _mark(self, name: str) -> int:
        return self._tokenizer.encode(f"<|{name}|>", add_special_tokens=False).ids[0]
