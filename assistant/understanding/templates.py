"""Commands as patterns over a sentence, from `locales/<language>/templates/<subject>.toml`.

The notation is the vocabulary's, with more slots:

    {who}     a character, several, or the speaker      {name}    one to five words of any kind
    {trait}   a piece of that sense, or of any other    {text}    the rest of the message

A template may match anywhere, and across fillers. What it leaves unexplained counts against it.
"""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

import locales
from assistant.requests import Request
from assistant.requests.base import Who
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import parties
from assistant.understanding.lexicon.patterns import places
from assistant.understanding.lexicon.phrases import SKIP, Edge, Filled, Phrases, keys_of
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, once_per_sentence

_WHO, _NAME, _TEXT = "{who}", "{name}", "{text}"
_WORDS_PER_NAME = 5
_MOST_TOKENS = 300  # A command begins within these.
_MOST_FILLERS = 8  # In a row, inside a command.


class Found(Struct):
    """A template that matched. `slot` is a slot's name without its braces."""

    name: str
    sentence: Sentence
    tokens: range
    filled: tuple[Filled, ...]
    numbers: tuple[int, ...]  # Of `{n}`, `{count}`, `{nth}` and `{=2}`, in order.

    def text(self, slot: str, nth: int = 0) -> str:
        """What fills a slot, as typed. Empty if it was left out."""
        spans, tokens = self._spans(slot), self.sentence.tokens
        if nth >= len(spans):
            return ""
        end = None if slot == "text" else tokens[spans[nth][-1]].end
        return self.sentence.text[tokens[spans[nth][0]].start : end].strip()

    def pieces(self, slot: str) -> list[Piece]:
        return [piece for span in self._spans(slot) for piece in self._within(span)]

    def who(self, nth: int = 0) -> tuple[Who, ...]:
        """The characters of a `{who}`, where None is the speaker. Empty if it was left out."""
        spans = self._spans("who")
        return _people(self.sentence)[spans[nth]] if nth < len(spans) else ()

    @property
    def covered(self) -> list[Piece]:
        return self._within(self.tokens)

    def candidate(self, intent: Intent, request: Request, *cues: str) -> Candidate:
        pieces = self.covered
        named = self.pieces("who")
        anchor = next((piece for piece in pieces if piece not in named), pieces[0])
        return Candidate(intent, request, anchor, pieces, (f"template {self.name}", *cues))

    def _spans(self, slot: str) -> list[range]:
        return [range(start, end) for key, start, end in self.filled if key[1:-1] == slot]

    def _within(self, span: range) -> list[Piece]:
        pieces = self.sentence.pieces
        return [p for p in pieces if p.tokens.start < span.stop and span.start < p.tokens.stop]


def find(subject: str, sentence: Sentence) -> Iterator[Found]:
    """Each template's fullest matches that do not overlap, the best first."""
    index, edges = _index(sentence.lexicon.language, subject), _edges(sentence)
    matches = [
        Found(name, sentence, range(start, end), filled, entry.numbers(_numbers(filled, sentence)))
        for start, keys in enumerate(_openings(sentence))
        if not index.first_keys.isdisjoint(keys)
        for end, entry, filled in index.walk(edges.__getitem__, start)
        for name in entry.senses[Sense.TEMPLATE]
    ]
    taken: dict[str, set[int]] = {}
    for found in sorted(matches, key=_fullness, reverse=True):
        is_set_aside = not found.covered  # Such as a remark in brackets.
        if not is_set_aside and taken.setdefault(found.name, set()).isdisjoint(found.tokens):
            taken[found.name].update(found.tokens)
            yield found


class SetPhrases:
    """One subject's templates, matched once in a sentence for all the readers that share them."""

    def __init__(self, subject: str) -> None:
        self.all_said = once_per_sentence(
            lambda sentence: sorted(find(subject, sentence), key=lambda found: found.tokens.start)
        )

    def said(self, sentence: Sentence, *names: str) -> list[Found]:
        """In the order of the sentence."""
        return [found for found in self.all_said(sentence) if found.name in names]


def _fullness(found: Found) -> tuple[int, int]:
    """The most words that the template itself spells out, then the most in all."""
    free = sum(end - start for key, start, end in found.filled if key in (_NAME, _TEXT))
    return len(found.tokens) - free, len(found.tokens)


def _numbers(filled: tuple[Filled, ...], sentence: Sentence) -> tuple[int, ...]:
    counts = ("{n}", "{count}", "{nth}")
    return tuple(sentence.tokens[start].number or 0 for key, start, _ in filled if key in counts)


@once_per_sentence
def _people(sentence: Sentence) -> dict[range, tuple[Who, ...]]:
    speaker = {piece.tokens: (None,) for piece in sentence.select(Sense.I | Sense.ME)}
    named = {range(p.first.tokens.start, p.last.tokens.stop): p.names for p in parties(sentence)}
    return {**speaker, **named}


@once_per_sentence
def _edges(sentence: Sentence) -> list[list[Edge]]:
    tokens, language = sentence.tokens, sentence.lexicon.language
    edges: list[list[Edge]] = [[] for _ in range(len(tokens) + 1)]
    for start, token in enumerate(tokens[: 2 * _MOST_TOKENS]):
        edges[start] += [(key, start + 1) for key in keys_of(token, language)]
        edges[start].append((_TEXT, len(tokens)))
        for end, last in enumerate(tokens[start : start + _WORDS_PER_NAME], start + 1):
            if not last.word.isalnum():
                break
            edges[start].append((_NAME, end))
    fillers = 0
    for piece in sentence.pieces:
        fillers = fillers + 1 if Sense.FILLER in piece else 0
        keys = [f"{{{sense}}}" for sense in piece.senses] + [SKIP] * (0 < fillers <= _MOST_FILLERS)
        edges[piece.tokens.start] += [(key, piece.tokens.stop) for key in keys]
    for span in filter(None, _people(sentence)):
        edges[span.start].append((_WHO, span.stop))
    return edges


@once_per_sentence
def _openings(sentence: Sentence) -> list[list[str]]:
    """For each token where a command may begin, the keys that can be read there."""
    return [[key for key, _ in leaving] for leaving in _edges(sentence)[:_MOST_TOKENS]]


@cache
def _index(language: str, subject: str) -> Phrases:
    source = locales.data(language, f"templates/{subject}")
    macros = locales.data(language, "vocabulary")["macros"] | source.get("macros", {})
    index = Phrases(language)
    for name, patterns in source["templates"].items():
        for pattern in patterns:
            index.add(places(pattern, macros), Sense.TEMPLATE, name)
    return index
