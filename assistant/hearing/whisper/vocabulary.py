"""Whisper's tokens."""

import json
from pathlib import Path

from tokenizers import Tokenizer

from assistant.hearing.local.vocabulary import Vocabulary

_LONGEST_PROMPT = 220  # Half of what the decoder can hold.


class WhisperVocabulary(Vocabulary):
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        generation = json.loads((folder / "generation_config.json").read_bytes())
        end = _mark(tokenizer, "endoftext")
        never = [*generation["suppress_tokens"], *range(end + 1, tokenizer.get_vocab_size())]
        super().__init__(tokenizer, end, never, generation["begin_suppress_tokens"])

    def opening(self, prompt: str, language: str) -> list[int]:
        marks = ("startofprev", "startoftranscript", language, "transcribe", "notimestamps")
        before, *task = (_mark(self._tokenizer, name) for name in marks)
        return [before, *self.encode(prompt)[-_LONGEST_PROMPT:], *task] if prompt else task


def _mark(tokenizer: Tokenizer, name: str) -> int:
    return int(tokenizer.encode(f"<|{name}|>", add_special_tokens=False).ids[0])
