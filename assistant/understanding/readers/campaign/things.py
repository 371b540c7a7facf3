"""What a sentence counts: one of the game's counters, one that the table keeps, or a new one."""

from collections.abc import Iterator

from msgspec import Struct

import locales
from assistant.plain_text import capitalised
from assistant.requests.base import Who
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.coined import name_within
from assistant.understanding.lexicon.senses import DETERMINERS, NAMING, UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import Sentence, once_per_sentence
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.lexicon.word_classes import classes_of
from assistant.understanding.readers.campaign.wordings import all_said, said, said_at
from assistant.understanding.readers.common.names import game_names, own_names, stems
from assistant.understanding.readers.common.spans import overlap, piece_at, typed
from rules.sheet import split_field

MONEY, REPUTATION, CLOCK, ROUNDS, IT = "money", "reputation", "clock", "rounds", "it"
"""Words that leave it to the table which counter they mean."""

_SMALL = (
    (DETERMINERS | NAMING | Sense.PAUSE | Sense.OF | Sense.FOR | Sense.IN | Sense.TOWARD)
    | (Sense.AND | Sense.OR | Sense.BE | Sense.HAVE | Sense.GLUE | Sense.FILLER | Sense.RELATIVE)
    | (Sense.I | Sense.ME | Sense.YOU | Sense.THEY | Sense.PLEASE | Sense.EACH | Sense.NOT)
)
_OF_THE_RULES = (Sense.GAUGE | Sense.TRAIT | Sense.STAT | Sense.SITUATION) | (
    Sense.DIE | Sense.ROLL | Sense.HELPS | Sense.HELPED_BY
)
_NOUNS = UNKNOWN | Sense.WEAPON
_TOKENS_PER_NAME = 4
_TOKENS_PER_TITLE = 12
_MOST_CHOICES = 4


class Thing(Struct):
    name: str  # Empty while its kind alone is known.
    tokens: range
    kind: str  # `game`, `held`, `table`, `item`, `subject`, or one of the words above.

    @property
    def of_the_table(self) -> bool:
        return self.kind in ("table", "subject", CLOCK)


@once_per_sentence
def known_things(sentence: Sentence) -> list[Thing]:
    """In the order of the sentence. Of two that share a word, the more precise one stays."""
    context = sentence.context
    found = [
        *(Thing(it.key, it.tokens, "game") for it in game_names("counters", sentence)),
        *(Thing(it.key, it.tokens, "table") for it in own_names(context.counters, sentence)),
        *_held_things(sentence),
        *_clocks_in_short(sentence),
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


def _clocks_in_short(sentence: Sentence) -> list[Thing]:
    """« Avance la Purge d'un cran » moves « Purge du ballast »."""
    if not said(sentence, "segments") or said(sentence, "opens", CLOCK):
        return []
    named = [
        Thing(name, it.tokens, "table")
        for name in sentence.context.counters
        for it in own_names(name.split()[:1], sentence)
    ]
    return named if len(named) == 1 else []


def belongings(who: Who, sentence: Sentence) -> list[str]:
    """What a character has some of, beyond the game's own counters."""
    counters = sentence.context.sheet_of(who).counters
    return [name for name, it in counters.items() if it.value and _is_an_item(name, sentence)]


def is_tangible(thing: Thing, sentence: Sentence) -> bool:
    """Whether its noun is known to be of something that one carries: not « la parole »."""
    return thing.kind == "held" or any(_is_carried(at, sentence) for at in thing.tokens[:1])


def _is_an_item(name: str, sentence: Sentence) -> bool:
    return name not in sentence.definition.counters and not split_field(name)[1]


@once_per_sentence
def _items_in_sight(sentence: Sentence) -> list[str]:
    """What a non-player character has counts only if the GM names them: its name is a secret."""
    context = sentence.context
    named = names_in(parties(sentence)) if context.game_master else ()
    holders = (it.name for it in context.roster.cast if it.name in named or not it.npc)
    held = (name for who in holders for name in context.sheet_of(who).counters)
    return [name for name in dict.fromkeys(held) if _is_an_item(name, sentence)]


def _held_things(sentence: Sentence) -> Iterator[Thing]:
    """Those named in full, then those named by their noun: « la clé », « le grimoire »."""
    items, language = _items_in_sight(sentence), sentence.lexicon.language
    nouns = {
        word
        for name in items
        for at, word in enumerate(name.split())
        if at == 0 or "belongings" in classes_of(fold(word), language)
    }
    for found in (*own_names(items, sentence), *own_names(sorted(nouns), sentence)):
        noun = _noun(found.tokens.start, sentence)
        if found.key in items and len(noun) <= len(found.tokens):
            yield Thing(found.key, found.tokens, "held")
        elif noun and _alike(name := _as_a_name(noun, sentence), items, sentence):
            yield Thing(name, noun, "held")


def _alike(name: str, items: list[str], sentence: Sentence) -> list[str]:
    """The item of this name, or else those whose name holds all its words, or begins it."""
    language = sentence.lexicon.language
    words, theirs = stems(name, language), {it: stems(it, language) for it in items}
    same = [item for item, own in theirs.items() if own == words]
    return same or [
        it for it, own in theirs.items() if {*words} <= {*own} or words[: len(own)] == own
    ]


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
    span = _clean(range(start, position), sentence)
    return Thing(_as_a_name(span, sentence), span, "subject") if span else None


def meant_by(thing: Thing, who: Who, sentence: Sentence) -> list[str]:
    """The counters that a thing may be, for a character."""
    game, held = sentence.definition, sentence.context.sheet_of(who).counters
    if thing.kind in ("held", "item"):
        own = _alike(thing.name, belongings(who, sentence), sentence)
        return own or _alike(thing.name, _items_in_sight(sentence), sentence) or [thing.name]
    if thing.kind == IT:
        items = [it for it in belongings(who, sentence) if not is_a_coin(it, sentence)]
        last = sentence.context.last_counter
        is_the_latest = last in (items[-1:] or _items_in_sight(sentence))
        return [last] if last and is_the_latest else items[-_MOST_CHOICES:]
    if thing.kind == CLOCK and thing.name and not said(sentence, "opens"):
        # « L'horloge du cargo » is « Départ du cargo ».
        return _alike(thing.name, list(sentence.context.counters), sentence) or [thing.name]
    if thing.name and thing.of_the_table and said(sentence, "gains", "loses", "plus", "minus"):
        # « La marée monte » moves the clock « Marée montante ».
        clocks = [] if said(sentence, "opens", "out_of") else [*sentence.context.counters]
        return _alike(thing.name, clocks, sentence) or [thing.name]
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
        purses = [key for key, it in game.counters.items() if it.is_money]
        if purses := purses or [name for name in held if is_a_coin(name, sentence)]:
            return purses
    return [_as_a_name(thing.tokens, sentence)] if thing.tokens else []


def is_a_coin(name: str, sentence: Sentence) -> bool:
    return fold(name) in locales.data(sentence.lexicon.language, "templates/campaign")["coins"]


def _clock(word: range, sentence: Sentence) -> Thing:
    """« L'horloge d'alerte », « a clock called Lockdown », « the alarm clock »."""
    start = _past(word.stop, "called", sentence)
    if name := _title(word.stop, sentence) or _noun(start, sentence, any_word=True):
        return Thing(_as_a_name(name, sentence), range(word.start, name.stop), CLOCK)
    for calling in said(sentence, "clock_called"):  # « À 6 segments, appelée Alerte ».
        start = calling.tokens.stop
        if name := _title(start, sentence) or _noun(start, sentence, any_word=True):
            return Thing(_as_a_name(name, sentence), range(calling.tokens.start, name.stop), CLOCK)
    if before := subject_before(word.start, sentence):
        return Thing(before.name, range(before.tokens.start, word.stop), CLOCK)
    return Thing("", word, CLOCK)


def _title(start: int, sentence: Sentence) -> range:
    """Between quotes, or from a colon to a comma, any words are a name."""
    marks = [token.word for token in sentence.tokens[start : start + _TOKENS_PER_TITLE]]
    opening = 2 if marks[:2] == [":", '"'] else 1
    closing = {'"': '"', ":": ","}.get(marks[opening - 1]) if marks else None
    if closing not in marks[opening:]:
        return range(0)
    span = range(start + opening, start + marks.index(closing, opening))
    return span if all(sentence.tokens[at].word.isalpha() for at in span) else range(0)


def _past(position: int, template: str, sentence: Sentence) -> int:
    found = said_at(position, sentence, template)
    return found.tokens.stop if found else position


def _noun(start: int, sentence: Sentence, *, any_word: bool = False) -> range:
    """With its adjectives and its complement: « carte d'accès », « clé en os »."""
    piece = piece_at(start, sentence)
    is_a_term = piece.among(_OF_THE_RULES) and not (any_word or piece.guessed)
    is_carried = not piece.among(NAMING | Sense.PAUSE) and _is_carried(start, sentence)
    if not is_carried and (
        is_a_term or piece.among(_SMALL) or not _is_a_free_word(start, sentence)
    ):
        return range(0)
    end = start + 1
    while end - start < _TOKENS_PER_NAME:
        if _is_a_noun(end, sentence):
            end += 1
        elif _opens_a_complement(end, sentence):
            end += 2
        else:
            break
    return _clean(range(start, end), sentence)


def _clean(span: range, sentence: Sentence) -> range:
    """The tokens of the name itself. None, if the words are no clean name."""
    if not span:
        return span
    cut = name_within(typed(span, sentence), sentence.lexicon.language)
    offset = sentence.tokens[span.start].start
    kept = [at for at in span if cut.start <= sentence.tokens[at].start - offset < cut.stop]
    return range(kept[0], kept[-1] + 1) if kept else range(0)


def _is_carried(position: int, sentence: Sentence) -> bool:
    return "belongings" in classes_of(sentence.tokens[position].word, sentence.lexicon.language)


def _opens_a_complement(position: int, sentence: Sentence) -> bool:
    """In « une ration à Grigor », the capital shows someone who receives it."""
    link, noun = piece_at(position, sentence), piece_at(position + 1, sentence)
    if said_at(position, sentence, "made_of"):
        return True
    if Sense.OF in link and not noun.numbers:
        is_any_noun = not noun.among(_SMALL | _OF_THE_RULES) and _is_a_free_word(
            position + 1, sentence
        )
        return is_any_noun or _is_a_noun(position + 1, sentence)
    is_common = _is_a_noun(position + 1, sentence) and sentence.words(noun).islower()
    return is_common and bool(said_at(position, sentence, "to", "in_score"))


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
    words = words if words[0].isalnum() else sentence.tokens[span[0]].word  # « $ ».
    return capitalised(words)
