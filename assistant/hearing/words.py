"""A text as the words that are spoken, each with its sound. Names and numbers are kinds of word."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from assistant.understanding.lexicon.number_words import wordings_of
from assistant.understanding.lexicon.sounds import sound_of
from assistant.understanding.lexicon.tokens import Token, tokenize
from locales import data

NUMBER, CHARACTER, TRAIT, WEAPON = "<number>", "<character>", "<trait>", "<weapon>"

_APOSTROPHES = ("'", "’")


class Word(Struct, frozen=True):
    key: str  # Its kind or, if it has none, itself without accents.
    text: str  # With its apostrophe, if it is elided.
    sound: str
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def elided(self) -> bool:
        return self.text.endswith(_APOSTROPHES)


class WordSplitter:
    def __init__(self, language: str, names: Mapping[str, Sequence[str]]) -> None:
        """`names` are listed by kind."""
        self._language = language
        self._symbols: dict[str, str] = data(language, "hearing")["before_a_number"]
        self._kinds = {
            tuple(word.key for word in self._plain(name)): kind
            for kind, own in names.items()
            for name in own
        }
        self._longest = max(map(len, self._kinds), default=0)

    def split(self, text: str) -> list[Word]:
        words, found = list(self._plain(text)), []
        while words:
            runs = (words[:length] for length in range(self._longest, 0, -1))
            run = next((it for it in runs if _keys(it) in self._kinds), words[:1])
            key = self._kinds.get(_keys(run), run[0].key)
            start, sound = run[0].start, "".join(word.sound for word in run)
            found.append(Word(key, text[start : run[-1].end], sound, start))
            del words[: len(run)]
        return found

    def _plain(self, text: str) -> Iterator[Word]:
        tokens = tokenize(text, self._language)
        neighbours = [None, *tokens, None]
        for before, token, following in zip(neighbours, tokens, neighbours[2:], strict=False):
            key, said = token.word, text[token.start : token.end]
            written = said + "'" * text.startswith(_APOSTROPHES, token.end)
            beside_a_figure = _is_a_figure(following) or _ends_a_figure(token, before)
            if _is_a_figure(token):
                key, said = NUMBER, self._in_words(said)
            elif key in self._symbols and beside_a_figure:
                key = said = self._symbols[key]
            elif not key.isalnum():
                continue
            elif following and following.start == token.start:  # Shorthand for several words.
                said = key
            parts = re.findall(r"\w+", said.lower())
            sound = "".join(sound_of(part, self._language) for part in parts)
            yield Word(key, written, sound, token.start)

    def _in_words(self, number: str) -> str:
        wordings = wordings_of(int(number), self._language) if number.isdecimal() else []
        return wordings[0] if wordings else number


def _keys(words: list[Word]) -> tuple[str, ...]:
    return tuple(word.key for word in words)


def _is_a_figure(token: Token | None) -> bool:
    return token is not None and token.number is not None and not (token.article or token.ordinal)


def _ends_a_figure(token: Token, before: Token | None) -> bool:
    """As in « 3D »."""
    return before is not None and before.end == token.start and _is_a_figure(before)
