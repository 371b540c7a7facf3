"""Questions about this table (a score, a state, a past roll), as against those about its rules.

The two kinds share their words, and differ in tense and in who they are about. The signs of that
are in `enquiries.toml`. Unlike pieces, they may overlap each other and any other wording.
"""

from functools import cache

import locales
from assistant.requests import Request
from assistant.requests.base import Who
from assistant.requests.characters import ShowCast, ShowSheet
from assistant.requests.table import ListWords, ShowHistory, ShowRecap, ShowSetup, ShowStatistics
from assistant.understanding.lexicon.patterns import steps
from assistant.understanding.lexicon.phrases import Phrases, keys_of
from assistant.understanding.lexicon.senses import DETAILS, PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.lexicon.tokens import tokenize
from assistant.understanding.mood import is_question
from assistant.understanding.readers.rolls.details import is_personal
from assistant.understanding.readers.rolls.traits import Mention, readings

_OWNERS = Sense.MY | Sense.THEIR
_SEVERAL_ROLLS = Sense.TONIGHT | Sense.LAST_EVENING | Sense.ALL | Sense.QUANTITY
_ITS_EFFECT = Sense.HOW_MUCH | Sense.WHAT_OF_IT | Sense.BONUS | Sense.PENALTY | Sense.TRAIT
_OF_A_ROLL = (DETAILS - {Sense.NUMBER}) | (
    Sense.ROLL | Sense.BONUS | Sense.PENALTY | Sense.VERSUS | Sense.HELPS | Sense.NOT
)


def read_enquiry(sentence: Sentence, traits: list[Mention]) -> Request | None:
    shows = Sense.SHOW in sentence and Sense.CORRECTION not in sentence
    if not (shows or is_question(sentence) or sentence.has(Sense.HOW_MUCH | Sense.WHETHER)):
        return None
    if any(map(_gives_a_figure, sentence.pieces)):
        return None
    signs = _signs(sentence)
    if "setup" in signs:
        return ShowSetup()
    if "in_general" in signs and "average" not in signs:
        return None
    asked = sentence.of(piece for part in sentence.parts() if _asks(part) for piece in part)
    return _look_up(asked, sentence, traits)


def _look_up(asked: Sentence, sentence: Sentence, traits: list[Mention]) -> Request | None:
    """`asked` is the question alone, without the remarks around it."""
    signs = _signs(asked)
    named = [piece.value(Sense.CHARACTER) for piece in asked.find(Sense.CHARACTER)]
    own = not named and ("own" in signs or ("standing" in signs and asked.is_plain()))
    who = named[0] if named else sentence.context.speaker if own else None
    if signs & {"tally", "average"}:
        return ShowStatistics(who) if "average" in signs else ShowRecap()
    if Sense.ODDS in sentence:
        return None
    if "own_words" in signs:
        return ListWords()
    if "turn" in signs and sentence.context.fighting:
        return ShowCast()
    if state := _state(asked, signs):
        if "anyone" in signs or len(set(named)) > 1:
            return ShowCast()
        if named or own:
            return ShowSheet(who, state)
    if "rolled" in signs and Sense.GAUGE not in asked:
        return ShowHistory(who, last_roll=not asked.has(_SEVERAL_ROLLS))
    return _score(who, sentence, traits) if (named or own) and "score" in signs else None


def _gives_a_figure(piece: Piece) -> bool:
    """Who gives a figure wants a sum worked out, not a fact looked up."""
    return bool(piece.numbers) and not piece.among(Sense.QUANTITY | Sense.DIE | Sense.ORDINAL)


def _asks(part: list[Piece]) -> bool:
    return Sense.WHETHER in part[0] or any_among(
        part, Sense.QUESTION_MARK | Sense.INTERROGATIVE | Sense.SHOW
    )


def _state(asked: Sentence, signs: set[str]) -> str | None:
    """The gauge or the condition that is asked after. Any gauge stands for all of them."""
    game = asked.game
    if "health" in signs and not asked.has(Sense.TRAIT | Sense.ROLL):
        return next(iter((*game.gauges, *game.pools)), None)
    for piece in asked.select(Sense.GAUGE | Sense.SITUATION):
        if Sense.GAUGE in piece:
            owned = asked.before(piece).among(_OWNERS) or "score" in signs
            if owned or "standing" in signs:
                return piece.value(Sense.GAUGE)
        elif is_personal(situation := piece.value(Sense.SITUATION), asked):
            stated = asked.before(piece, PADDING | Sense.OF | Sense.ADDITION | Sense.CHARACTER)
            whether = not asked.has(_ITS_EFFECT)
            if whether and ("anyone" in signs or stated.among(Sense.BE | Sense.HAVE | Sense.SCORE)):
                return situation
    return None


def _score(who: Who, sentence: Sentence, traits: list[Mention]) -> Request | None:
    lines = [(m.first, readings(m, who, sentence)[0][0]) for m in traits if not m.verb]
    lines += [(piece, piece.value(Sense.STAT)) for piece in sentence.find(Sense.STAT)]
    if len(lines) != 1:
        return None
    piece, line = lines[0]
    return None if any_among(sentence.around(piece), _OF_A_ROLL) else ShowSheet(who, line)


def _signs(sentence: Sentence) -> set[str]:
    language = sentence.lexicon.language
    tokens = tokenize(" ".join(_uncut(sentence)), language)
    keys = [keys_of(token, language) for token in tokens]
    index = _index(language)
    return {
        sign
        for start in range(len(tokens))
        for _, entry, _ in index.matches(keys, tokens, start)
        for sign in entry.senses[Sense.ENQUIRY]
    }


def _uncut(sentence: Sentence) -> list[str]:
    """Its words, with one word for any name."""
    spans = {(piece.start, piece.end): piece for piece in sentence.pieces}
    return ["name" if Sense.CHARACTER in p else sentence.words(p) for p in spans.values()]


@cache
def _index(language: str) -> Phrases:
    source = locales.data(language, "enquiries")
    macros = locales.data(language, "vocabulary")["macros"] | source["macros"]
    index = Phrases(language)
    for sign, patterns in source["signs"].items():
        for pattern in patterns:
            index.add(steps(pattern, macros), Sense.ENQUIRY, sign)
    return index
