"""What a sentence counts: one of the game's counters, one that the table keeps, or a new one."""

from msgspec import Struct

import locales
from assistant.requests.base import Who
from assistant.understanding.lexicon.senses import DETERMINERS, NAMING, UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import Sentence, once_per_sentence
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.readers.campaign.wordings import (
    all_said,
    game_names,
    overlap,
    own_names,
    piece_at,
    said,
    said_at,
    typed,
)
from rules.definition import Definition
from rules.games import GAMES
from rules.sheet import split_field

MONEY, REPUTATION, CLOCK, ROUNDS = "money", "reputation", "clock", "rounds"
"""Words that leave it to the table which counter they mean."""

_SMALL = (
    (DETERMINERS | NAMING | Sense.PAUSE | Sense.OF | Sense.FOR | Sense.IN | Sense.TOWARD)
    | (Sense.AND | Sense.OR | Sense.BE | Sense.HAVE | Sense.GLUE | Sense.FILLER | Sense.RELATIVE)
    | (Sense.I | Sense.ME | Sense.YOU | Sense.THEY | Sense.PLEASE | Sense.EACH | Sense.NOT)
)
_OF_THE_RULES = Sense.GAUGE | Sense.TRAIT | Sense.STAT | Sense.SITUATION | Sense.DIE | Sense.ROLL
_NOUNS = UNKNOWN | Sense.WEAPON
_TOKENS_PER_NAME = 4


class Thing(Struct):
    name: str  # Empty while its kind alone is known.
    tokens: range
    kind: str  # `game`, `held`, `table`, `item`, `subject`, or one of the words above.

    @property
    def of_the_table(self) -> bool:
        return self.kind in ("table", "subject", CLOCK)


def definition(sentence: Sentence) -> Definition:
    return GAMES[sentence.context.roster.game].definition


@once_per_sentence
def known_things(sentence: Sentence) -> list[Thing]:
    """In the order of the sentence. Of two that share a word, the more precise one stays."""
    context = sentence.context
    held = {name for sheet in context.sheets.values() for name in sheet.counters}
    own = (it for it in held - definition(sentence).counters.keys() if not split_field(it)[1])
    found = [
        *(Thing(it.key, it.tokens, "game") for it in game_names("counters", sentence)),
        *(Thing(it.key, it.tokens, "table") for it in own_names(context.counters, sentence)),
        *(Thing(it.key, it.tokens, "held") for it in own_names(sorted(own), sentence)),
    ]
    if all(thing.kind == "game" for thing in found):
        found[:0] = (_clock(it.tokens, sentence) for it in said(sentence, CLOCK)[:1])
        found += (
            Thing(_as_a_name(it.tokens, sentence), it.tokens, "table")
            for it in said(sentence, "pot")
        )
    found += (Thing("", it.tokens, it.name) for it in said(sentence, MONEY, REPUTATION, ROUNDS))
    kept: list[Thing] = []
    for thing in found:
        if not any(overlap(thing.tokens, other.tokens) for other in kept):
            kept.append(thing)
    return sorted(kept, key=lambda thing: thing.tokens.start)


def thing_from(position: int, sentence: Sentence) -> Thing | None:
    """What is named from a token on: « (3) points de Rez », « (deux) doses de calmant »."""
    for start in (position, _past(position, "points_of", sentence)):
        if known := next((it for it in known_things(sentence) if start in it.tokens), None):
            return known
    if said_at(position, sentence, "in_score"):
        return next((it for it in known_things(sentence) if position + 1 in it.tokens), None)
    span = _noun(_past(position, "points_of", sentence), sentence)
    return Thing(_as_a_name(span, sentence), span, "item") if span else None


def subject_before(position: int, sentence: Sentence) -> Thing | None:
    """The noun that ends just before a token: « (l')oxygène (descend) », « suspicion (+2) »."""
    start = position
    while start and position - start < _TOKENS_PER_NAME and _is_a_noun(start - 1, sentence):
        start -= 1
    span = range(start, position)
    return Thing(_as_a_name(span, sentence), span, "subject") if span else None


def meant_by(thing: Thing, who: Who, sentence: Sentence) -> list[str]:
    """The counters that a thing may be, for a character."""
    game, held = definition(sentence), sentence.context.sheet_of(who).counters
    if thing.name:
        return [thing.name]
    if thing.kind == CLOCK:
        clocks = [name for name, it in sentence.context.counters.items() if it.maximum]
        return clocks or list(sentence.context.counters) or [_as_a_name(thing.tokens, sentence)]
    if thing.kind == REPUTATION and game.reputations:
        fields = {name.key for name in game_names("fields", sentence)}
        named = [key for key, field in game.reputations.items() if field in fields]
        return named or [key for key in game.reputations if key in held] or [*game.reputations]
    if thing.kind == MONEY:
        coins = locales.data(sentence.lexicon.language, "templates/campaign")["coins"]
        purses = [key for key, it in game.counters.items() if it.is_money]
        if purses := purses or [name for name in held if fold(name) in coins]:
            return purses
    return [_as_a_name(thing.tokens, sentence)] if thing.tokens else []


def _clock(word: range, sentence: Sentence) -> Thing:
    """« L'horloge d'alerte », « a clock called Lockdown », « the alarm clock »."""
    if name := _noun(_past(word.stop, "called", sentence), sentence, any_word=True):
        return Thing(_as_a_name(name, sentence), range(word.start, name.stop), CLOCK)
    if before := subject_before(word.start, sentence):
        return Thing(before.name, range(before.tokens.start, word.stop), CLOCK)
    return Thing("", word, CLOCK)


def _past(position: int, template: str, sentence: Sentence) -> int:
    found = said_at(position, sentence, template)
    return found.tokens.stop if found else position


def _noun(start: int, sentence: Sentence, *, any_word: bool = False) -> range:
    """With its adjectives and its complement: « carte d'accès »."""
    piece = piece_at(start, sentence)
    is_a_term = piece.among(_OF_THE_RULES) and not (any_word or piece.guessed)
    if is_a_term or piece.among(_SMALL) or not _is_a_free_word(start, sentence):
        return range(0)
    end = start + 1
    while end - start < _TOKENS_PER_NAME:
        linked = Sense.OF in piece_at(end, sentence)
        if not _is_a_noun(end + linked, sentence):
            break
        end += 1 + linked
    return range(start, end)


def _is_a_noun(position: int, sentence: Sentence) -> bool:
    piece = piece_at(position, sentence)
    return (piece.among(_NOUNS) or piece.guessed) and _is_a_free_word(position, sentence)


def _is_a_free_word(position: int, sentence: Sentence) -> bool:
    if position >= len(sentence.tokens):
        return False
    token = sentence.tokens[position]
    in_a_phrase = any(position in found.tokens for found in all_said(sentence))
    return token.word.isalpha() and token.number is None and not in_a_phrase


def _as_a_name(span: range, sentence: Sentence) -> str:
    words = typed(span, sentence)
    return words[0].upper() + words[1:]
