"""Find the pieces: exactly first, then by spelling, then by sound. A word serves one piece."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from msgspec.structs import replace

from assistant.requests import Slot
from assistant.understanding.context import Context
from assistant.understanding.pieces.lexicon import GUESSABLE, Lexicon, lexicon_of
from assistant.understanding.pieces.phrases import Entry, keys_of, stem
from assistant.understanding.pieces.senses import KEEPING, NOTHING, SIGNED, Sense, Senses
from assistant.understanding.pieces.sentence import Piece, Sentence
from assistant.understanding.pieces.sounds import sound_of
from assistant.understanding.pieces.tokens import Token, tokenize, unglued

_UNKNOWN = {Sense.WORD: ("",)}
_SHORTEST_GUESS = 3
_SHORTEST_GLUED_GUESS = 6
_WORDS_PER_SOUND = 4
_SHORTEST_SOUND = 4
_LARGEST_COUNT_AFTER_PLUS = 9
_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
_READ_OFF_DICE = range(13, 101)  # Too large for « j'ai fait 3 crêpes ».
_UNSIGNED = Sense.NUMBER | Sense.SCORE | Sense.DECLARED

Candidate = tuple[int, float, Piece]
"""Where a piece ends, and its weight."""


def spot(text: str, context: Context) -> Sentence:
    lexicon = lexicon_of(context.roster)
    tokens = [part for token in tokenize(text, lexicon.language) for part in _parts(token, lexicon)]
    sentence = Sentence(text, _best_cover(tokens, lexicon, context.heard), context, lexicon)
    if sentence.has(idle := _idle_senses(sentence)):
        pieces = _best_cover(tokens, lexicon, context.heard, without=idle)
        sentence = Sentence(text, pieces, context, lexicon)
    changed = [_in_context(piece, sentence) for piece in sentence.pieces]
    return Sentence(text, changed, context, lexicon)


def _parts(token: Token, lexicon: Lexicon) -> list[Token]:
    if lexicon.knows(stem(token.word)) or not (parts := unglued(token, lexicon.language)):
        return [token]
    rest = stem(parts[1].word)
    guessed = len(rest) >= _SHORTEST_GLUED_GUESS and lexicon.nearest_word(rest)
    known = len(rest) > _SHORTEST_GUESS and (lexicon.knows(rest) or guessed)
    return parts if known and not lexicon.nearest_word(stem(token.word)) else [token]


def _idle_senses(sentence: Sentence) -> Senses:
    """« Enlève le malus » spends a point only if the pool is named; « garde 2 » needs dice."""
    uses = [sentence.game.uses[piece.value(Sense.USE)] for piece in sentence.find(Sense.USE)]
    pools = {piece.value(Sense.GAUGE) for piece in sentence.find(Sense.GAUGE)}
    offered = sentence.context.pending and sentence.context.pending.slot is Slot.USE
    unpaid = not offered and any(use.pool not in pools and not use.after_roll for use in uses)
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
        found = list(_by_wording(tokens, keys, start, lexicon))
        if heard:
            found += _by_sound(tokens, unknown, start, lexicon)
        for end, weight, piece in found:
            piece.guessed = any(unknown[start:end])
            unwanted = piece.among(without) or (piece.guessed and not piece.among(GUESSABLE))
            if weight + totals[end] >= totals[start] and not unwanted:
                totals[start], choices[start] = weight + totals[end], (end, piece)

    pieces, position = [], 0
    while position < len(tokens):
        position, piece = choices[position]
        pieces.append(piece)
    return pieces


def _by_wording(
    tokens: list[Token], keys: list[list[str]], start: int, lexicon: Lexicon
) -> Iterator[Candidate]:
    by_end: dict[int, tuple[float, Piece]] = {}
    for index in lexicon.indexes:
        for end, entry, numbers in index.matches(keys, tokens, start):
            if _steals_a_signed_number(tokens, start, end, entry, lexicon):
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
    return ((end, *by_end[end]) for end in sorted(by_end))


def _weight(first: Token, length: int, numbers: tuple[int, ...]) -> float:
    """Length first. Then a number goes with the noun after it, rather than the verb before."""
    if length == 1 or not numbers:
        return length**2
    return length**2 + (0.5 if first.number is None else 0.75)


def _steals_a_signed_number(
    tokens: list[Token], start: int, end: int, entry: Entry, lexicon: Lexicon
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


def _by_sound(
    tokens: list[Token], unknown: list[bool], start: int, lexicon: Lexicon
) -> Iterator[Candidate]:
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


def _in_context(piece: Piece, sentence: Sentence) -> Piece:
    """Settle what only the neighbours can."""
    if Sense.CHARACTER in piece:
        return _as_name_or_word(piece, sentence)
    if Sense.DIE in piece and Sense.TRAIT in sentence and _is_a_face(piece, sentence):
        return piece.meaning(Sense.DECLARED)
    inverted = Sense.INVERTED in piece and sentence.text[piece.start - 1 : piece.start] == "-"
    if inverted and Sense.ORDER not in sentence.before(piece):
        return replace(piece, senses={**piece.senses, Sense.RULE_TALK: ("",)})
    if piece.numbers and _counts_something(piece, sentence):
        return piece.meaning(Sense.QUANTITY)
    return piece


def _as_name_or_word(piece: Piece, sentence: Sentence) -> Piece:
    """« Je garde » is not the guard, and a character called Max is not « au max »."""
    words = sentence.words(piece)
    if words[0].isupper() and not words.isupper():
        return piece.meaning(Sense.CHARACTER, *dict.fromkeys(piece.senses[Sense.CHARACTER]))
    if len(piece.senses) > 1:
        if Sense.ARTICLE in sentence.before(piece) and Sense.TRAIT not in piece:
            return piece.meaning(Sense.CHARACTER, *piece.senses[Sense.CHARACTER])
        return piece.without(Sense.CHARACTER)
    is_verb = sentence.before(piece).among(Sense.I | Sense.THEY)
    return piece.meaning(Sense.WORD) if is_verb else piece


def _is_a_face(die: Piece, sentence: Sentence) -> bool:
    """Beside a skill, « dé 24 » is what the die shows."""
    spelt = " " in sentence.words(die)
    return spelt and len(die.numbers) == 1 and die.number not in _REAL_DICE and die.number < 100


def _counts_something(piece: Piece, sentence: Sentence) -> bool:
    """« Dix mètres », « 3 caméras »: a number that belongs to the story."""
    following = sentence.after(piece)
    noun = sentence.words(following)
    if piece.among(SIGNED):
        return Sense.UNIT in following and noun.isalpha() and Sense.NOT not in following
    if not piece.among(_UNSIGNED) or Sense.HAS_SCORE in piece:
        return False
    if Sense.REPAIR in sentence.before(piece, Sense.PAUSE):
        return False
    last = tokenize(sentence.words(piece), sentence.lexicon.language)[-1]
    if last.number is None:
        return False
    if Sense.OF in following and Sense.THEY in sentence.after(following):
        return True
    if Sense.DIE_WORD in following and Sense.NUMBER in piece:
        return True
    if Sense.UNIT in following:
        return noun.isalpha() and Sense.NOT not in following
    if Sense.ROLL in following:
        return piece.number == 1
    if Sense.DECLARED in piece and piece.number in _READ_OFF_DICE:
        return False
    plural = noun.lower().endswith(("s", "ux")) and not noun.istitle()
    return plural and (
        following.guessed or following.among(Sense.WORD | Sense.CHARACTER | Sense.NOISE)
    )
