"""Find the pieces: exactly first, then by spelling, then by sound. A word serves one piece."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from assistant.requests import Slot
from assistant.understanding.context import Context
from assistant.understanding.lexicon.companions import with_companions
from assistant.understanding.lexicon.copy_numbers import with_copy_numbers
from assistant.understanding.lexicon.groups import with_groups
from assistant.understanding.lexicon.lexicon import GUESSABLE, Lexicon, lexicon_of
from assistant.understanding.lexicon.neighbours import in_context
from assistant.understanding.lexicon.phrases import PhrasePrefix, keys_of, stem
from assistant.understanding.lexicon.senses import KEEPING, NOTHING, Sense, Senses
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.sounds import sound_of
from assistant.understanding.lexicon.tokens import Token, tokenize, unglued
from assistant.understanding.lexicon.word_classes import is_everyday

_UNKNOWN = {Sense.WORD: ("",)}
_SHORTEST_GUESS = 3
_SHORTEST_GLUED_GUESS = 6
_WORDS_PER_SOUND = 4
_SHORTEST_SOUND = 4
_LARGEST_COUNT_AFTER_PLUS = 9
_USUAL_DICE_COUNTS = range(1, 21)

Stretch = tuple[int, float, Piece]
"""Where a piece ends, and its weight."""


def spot(text: str, context: Context) -> Sentence:
    lexicon = lexicon_of(context.roster)
    tokens = [part for token in tokenize(text, lexicon.language) for part in _parts(token, lexicon)]
    sentence = Sentence(text, tokens, _best_cover(tokens, lexicon, context.heard), context, lexicon)
    if sentence.has(idle := _idle_senses(sentence)):
        pieces = _best_cover(tokens, lexicon, context.heard, without=idle)
        sentence = Sentence(text, tokens, pieces, context, lexicon)
    changed = [in_context(piece, sentence) for piece in sentence.pieces]
    if changed != sentence.pieces:
        sentence = Sentence(text, tokens, changed, context, lexicon)
    numbered = with_copy_numbers(sentence)
    if numbered != sentence.pieces:
        sentence = sentence.of(numbered)
    grouped = with_groups(sentence)
    if grouped != sentence.pieces:
        sentence = sentence.of(grouped)
    return sentence.of(with_companions(sentence)) if Sense.COMPANION in sentence else sentence


def _parts(token: Token, lexicon: Lexicon) -> list[Token]:
    parts = unglued(token, lexicon.language)
    if not parts or lexicon.knows(stem(token.word)):
        return [token]
    rest = stem(parts[1].word)
    may_be_a_slip = len(rest) >= _SHORTEST_GLUED_GUESS and not is_everyday(
        token.word, lexicon.language
    )
    guessed = may_be_a_slip and lexicon.nearest_word(rest)
    known = len(rest) > _SHORTEST_GUESS and (lexicon.knows(rest) or guessed)
    return parts if known and not lexicon.nearest_word(stem(token.word)) else [token]


def _idle_senses(sentence: Sentence) -> Senses:
    """« Enlève le malus » spends a point only if the pool is named; « garde 2 » needs dice."""
    uses = [sentence.game.uses[piece.value(Sense.USE)] for piece in sentence.find(Sense.USE)]
    pools = {piece.value(Sense.GAUGE) for piece in sentence.find(Sense.GAUGE)}
    offered = sentence.context.pending and sentence.context.pending.slot is Slot.USE
    unpaid = not offered and any(
        pools.isdisjoint([use.pool] if use.pool else sentence.game.pools) and not use.after_roll
        for use in uses
    )
    idle = (
        (Sense.USE, unpaid),
        (KEEPING, Sense.DIE not in sentence),
        (Sense.AT_LEAST | Sense.AT_MOST | Sense.BETWEEN, Sense.ODDS not in sentence),
    )
    return reduce(or_, (senses for senses, unwanted in idle if unwanted), NOTHING)


def _best_cover(
    tokens: list[Token], lexicon: Lexicon, heard: bool, without: Senses = NOTHING
) -> list[Piece]:
    """Of all the ways to cut the message into pieces, the one with the longest pieces."""
    keys = [keys_of(token, lexicon.language) for token in tokens]
    unknown = [
        token.number is None and not lexicon.knows(own[0])
        for token, own in zip(tokens, keys, strict=True)
    ]
    for position, own in enumerate(keys):
        if unknown[position] and len(own[0]) >= _SHORTEST_GUESS:
            own += lexicon.nearest_word(own[0])

    totals = [0.0] * (len(tokens) + 1)
    choices: dict[int, tuple[int, Piece]] = {}
    for start in reversed(range(len(tokens))):
        token = tokens[start]
        totals[start] = totals[start + 1]
        choices[start] = start + 1, Piece(_UNKNOWN, token.start, token.end)
        found = _by_wording(tokens, keys, start, lexicon, without)
        if heard:
            found += _by_sound(tokens, unknown, start, lexicon)
        for end, weight, piece in found:
            piece.guessed = any(unknown[start:end])
            unwanted = piece.guessed and not piece.among(GUESSABLE)
            if weight + totals[end] >= totals[start] and not unwanted:
                totals[start], choices[start] = weight + totals[end], (end, piece)

    pieces, position = [], 0
    while position < len(tokens):
        end, piece = choices[position]
        piece.tokens, position = range(position, end), end
        pieces.append(piece)
    return pieces


def _by_wording(
    tokens: list[Token], keys: list[list[str]], start: int, lexicon: Lexicon, without: Senses
) -> list[Stretch]:
    by_end: dict[int, tuple[float, Piece]] = {}
    for index in lexicon.indexes:
        if index.first_keys.isdisjoint(keys[start]):
            continue
        for end, entry, numbers in index.matches(keys, tokens, start):
            steals = numbers and (
                _steals_a_signed_number(tokens, start, end, entry, lexicon)
                or _steals_a_count(tokens, start, end, lexicon)
                or (Sense.HAS_SCORE in entry.senses and _cuts_a_name(tokens, keys, end, lexicon))
            )
            if steals or not without.isdisjoint(entry.senses):
                continue
            weight = _weight(tokens[start], end - start, numbers)
            piece = Piece(entry.senses, tokens[start].start, tokens[end - 1].end, numbers)
            rival_weight, rival = by_end.get(end, (0, piece))
            if weight == rival_weight:
                piece.senses = {
                    sense: (*rival.senses.get(sense, ()), *piece.senses.get(sense, ()))
                    for sense in (*rival.senses, *piece.senses)
                }
                piece.numbers = piece.numbers or rival.numbers
            if weight >= rival_weight:
                by_end[end] = weight, piece
    return [(end, *by_end[end]) for end in sorted(by_end)]


def _weight(first: Token, length: int, numbers: tuple[int, ...]) -> float:
    """Length first. Then a number goes with the noun after it, rather than the verb before."""
    if length == 1 or not numbers:
        return length**2
    return length**2 + (0.5 if first.number is None else 0.75)


def _steals_a_signed_number(
    tokens: list[Token], start: int, end: int, entry: PhrasePrefix, lexicon: Lexicon
) -> bool:
    """« -20 blessures » is no count of wounds, though « + 3 aides » counts helpers."""
    number = tokens[start].number
    if number is None or end == start + 1 or not start or Sense.DIE in entry.senses:
        return False
    sign = lexicon.senses_of(tokens[start - 1])
    noun = lexicon.senses_of(tokens[start - 2]) if Sense.OF in sign and start > 1 else sign
    if Sense.PENALTY in noun:
        return True
    return Sense.LESS in sign or (Sense.SUM in sign and number > _LARGEST_COUNT_AFTER_PLUS)


def _steals_a_count(tokens: list[Token], start: int, end: int, lexicon: Lexicon) -> bool:
    """In « ça fait 4d10 », the 4 belongs to the dice."""
    count, rest = tokens[end - 1].number, tokens[end - 1 : end + 2]
    if end == start + 1 or count not in _USUAL_DICE_COUNTS or rest[-1].number is None:
        return False
    keys = [keys_of(token, lexicon.language) for token in rest]
    found = lexicon.indexes[0].matches(keys, rest, 0)
    return any(Sense.DIE in entry.senses and len(numbers) == 2 for _, entry, numbers in found)


def _cuts_a_name(tokens: list[Token], keys: list[list[str]], end: int, lexicon: Lexicon) -> bool:
    """« A onze points de » would leave of « points de vie » a word that means nothing."""
    if end == len(tokens) or lexicon.senses_of(tokens[end]):
        return False
    found = (it for index in lexicon.indexes for it in index.matches(keys, tokens, end - 2))
    return any(stop > end and Sense.GAUGE in entry.senses for stop, entry, _ in found)


def _by_sound(
    tokens: list[Token], unknown: list[bool], start: int, lexicon: Lexicon
) -> Iterator[Stretch]:
    """A name that the transcript cut into other words: « un faux sec »."""
    sound = ""
    for end in range(start + 1, min(start + _WORDS_PER_SOUND, len(tokens)) + 1):
        if not tokens[end - 1].word.isalpha():
            return
        sound += sound_of(tokens[end - 1].word, lexicon.language)
        named = lexicon.by_sound.get(sound)
        if named and len(sound) >= _SHORTEST_SOUND and any(unknown[start:end]):
            yield (
                end,
                (end - start) ** 2 - 0.1,
                Piece(named, tokens[start].start, tokens[end - 1].end),
            )
