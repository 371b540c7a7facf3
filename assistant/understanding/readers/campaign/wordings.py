"""What a campaign's readers share: set phrases (`templates/campaign.toml`), and figures.

They look at tokens, since a piece may hold a number together with the verb before it.
"""

import re

from msgspec import Struct

from assistant.understanding import templates
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence, once_per_sentence
from assistant.understanding.readers.common.spans import piece_at
from assistant.understanding.templates import Found

_PHRASES = templates.SetPhrases("campaign")
all_said, said = _PHRASES.all_said, _PHRASES.said

_GROUPED = re.compile(r"\d{1,3}(?:[ \u00a0\u202f.,]\d{3})+(?!\d)")


class StatedNumber(Struct):
    value: int
    tokens: range
    article: bool = False
    definite: bool = False  # « La clé » or « je la prends »: a particular thing, and no count.


def said_at(position: int, sentence: Sentence, *names: str) -> Found | None:
    return next((it for it in said(sentence, *names) if position in it.tokens), None)


@once_per_sentence
def figures(sentence: Sentence) -> list[StatedNumber]:
    """Its numbers, each whole: « 45 000 », « 5k ». Not those of a name or of dice."""
    found: list[StatedNumber] = []
    for position, token in enumerate(sentence.tokens):
        taken = found and position in found[-1].tokens
        if taken or piece_at(position, sentence).among(Sense.CHARACTER | Sense.DIE):
            continue
        if grouped := _GROUPED.match(sentence.text, token.start):
            length = sum(it.start < grouped.end() for it in sentence.tokens[position:])
            value = int(re.sub(r"\D", "", grouped[0])[:12])
            found.append(StatedNumber(value, range(position, position + length)))
        elif token.number is not None and not token.ordinal:
            thousands = said_at(position + 1, sentence, "thousands") is not None
            value = token.number * 1000 if thousands else token.number
            found.append(
                StatedNumber(value, range(position, position + 1 + thousands), token.article)
            )
    return found
