"""Parakeet's tokens."""

import re
from pathlib import Path

from tokenizers import Tokenizer, decoders, pre_tokenizers

from assistant.hearing.local.vocabulary import Vocabulary

# It cannot be told the language, so it is at least kept to our alphabets.
_OURS = re.compile(r"[▁a-z0-9àâçéèêëîïôùûüœ'.,?!:%-]+", re.IGNORECASE)


class ParakeetVocabulary(Vocabulary):
    def __init__(self, folder: Path) -> None:
        published = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # As published, it puts a space after every digit, and shows none before a lone token.
        tokenizer = Tokenizer(published.model)
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
        tokenizer.decoder = decoders.Metaspace(prepend_scheme="never")
        tokens = published.get_vocab()
        blank = tokens.pop("<blank>")
        never = (token for text, token in tokens.items() if not _OURS.fullmatch(text))
        super().__init__(tokenizer, blank, never)

    def opening(self, prompt: str, language: str) -> list[int]:
        return [self.end]
