"""Plain dice, typed or said: « 2d10+6 », « quatre dés six, garde les trois meilleurs »."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from msgspec.structs import replace

import locales
from assistant import limits
from assistant.requests import NotUnderstood, Request, Trouble
from assistant.requests.rolls import DiceOdds, RollDice
from assistant.understanding.lexicon.senses import DETERMINERS, ORDERING, PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.rolls.dice_modifiers import SUFFIXES, UnreadError
from assistant.understanding.readers.rolls.dice_roll import ReadRoll, read_roll
from assistant.understanding.readers.rolls.dice_words import TYPED_DICE, Mark, Part, marks_of
from assistant.understanding.readers.rolls.game_dice import is_the_games_own
from rules.dice import Dice, Interval

_AROUND_LABEL = PADDING | ORDERING | Sense.PAUSE | Sense.WISH | Sense.ME | Sense.I | Sense.YOU
_AROUND_LABEL |= Sense.OF | Sense.FOR | Sense.SECRET | Sense.WAKE | Sense.REPAIR | Sense.AND
_AROUND_LABEL |= Sense.DIE | Sense.TOWARD | Sense.IN | Sense.BRACKET | Sense.BRACKET_END
_LONGEST_LABEL = 40  # Of one that is only the rest of the sentence.
_LONGEST_GIVEN_LABEL = 120
_AROUND_GIVEN_LABEL = '#«»"“”[] \u00a0\u202f'
_THROWN = (Part.DICE, Part.COIN, Part.PLAYER)
_ARITHMETIC = (Part.PLUS, Part.MINUS, Part.TIMES, Part.DIVIDE, Part.SIGNED)
_COIN = Dice.of(1, 2)


def dice_pieces(sentence: Sentence) -> list[Piece]:
    """The pieces that name dice to throw. There are none if they are a test's own."""
    # Without its accent, « un de 10 » is a die only in an order that names no trait.
    loose = Sense.TRAIT not in sentence and sentence.has(Sense.ORDER | Sense.SLASH)
    found = sentence.affirmed(Sense.DIE) or (sentence.affirmed(Sense.LOOSE_DIE) if loose else [])
    if Sense.DIE not in sentence and _may_name_other_dice(sentence):
        thrown = (mark.piece for mark in marks_of(sentence, found) if mark.part in _THROWN)
        found = list(dict.fromkeys(thrown))
    if len(found) == 1 and _is_a_test(found[0], sentence):
        return []
    # « J'ai perdu mon d20, lance un d20 »: an order outranks a story.
    ordered = [piece for piece in found if any_among(sentence.leftward(piece), ORDERING)]
    return found[found.index(ordered[0]) :] if ordered else found


def read_dice(sentence: Sentence) -> Request:
    """All that bears on the dice is read, or nothing is rolled and the reply names the rest."""
    found = dice_pieces(sentence)
    marks = _without_denials(_without_story(marks_of(sentence, found), found))
    rolls = list(_rolls(marks))
    if not any(mark.part in _THROWN for mark in marks):
        return NotUnderstood(Trouble.BAD_DICE, sentence.text.strip())
    if len(marks) > limits.WORDS_AROUND_DICE:
        return NotUnderstood(Trouble.TOO_LONG)
    odds, requests = _asks_for_odds(marks), []
    for roll in rolls:
        try:
            if odds and roll is rolls[-1]:
                return _odds(rolls)
            if len(rolls) > 1:
                _refuse_conditions(roll)
            requests.append(_roll(roll, sentence))
        except UnreadError as error:
            end = max(mark.end for mark in marks if odds or mark in roll)
            return NotUnderstood(Trouble.BAD_DICE, sentence.text[error.start : end].strip(" ,;?."))
    return replace(requests[0], more=tuple(requests[1:]))


def _may_name_other_dice(sentence: Sentence) -> bool:
    """Fate dice, a coin, a player at random, or notation that the lexicon cuts otherwise."""
    text = sentence.text.lower()
    triggers = locales.data(sentence.lexicon.language, "dice")["triggers"]
    return any(word in text for word in triggers) or bool(TYPED_DICE.search(text))


def _is_a_test(die: Piece, sentence: Sentence) -> bool:
    """« Un d100 sous 60 » or « 2d6 + Cran », in a game whose tests are just that."""
    if not (Sense.DIE in die and is_the_games_own(die, sentence)):
        return False
    following = sentence.after(die)
    if sentence.game.takes_target:
        return Sense.SUM in following and Sense.TRAIT in sentence.after(following, DETERMINERS)
    return Sense.SCORE in following and Sense.ODDS not in sentence


def _without_story(marks: list[Mark], found: list[Piece]) -> list[Mark]:
    """From the clause after the last dice that were only talked about."""
    first = next((i for i, mark in enumerate(marks) if mark.piece in found), 0)
    told = [i for i in range(first) if marks[i].part is Part.DICE and not marks[i].piece.denied]
    if not told or any(mark.part is Part.NEXT for mark in marks[told[-1] : first]):
        return marks
    pauses = (i for i in range(told[-1], first) if marks[i].part is Part.PAUSE)
    return marks[next(pauses, -1) + 1 :]


def _without_denials(marks: list[Mark]) -> list[Mark]:
    """« Sans avantage », « pas 2d8 », « sans le +3 »."""
    kept: list[Mark] = []
    for mark in marks:
        deniable = mark.part in (Part.DICE, Part.SIGNED) or mark.part in SUFFIXES
        if deniable and kept and kept[-1].part is Part.NEGATION:
            kept.pop()
        elif not (mark.piece.denied and mark.part in (Part.DICE, Part.SIGNED)):
            kept.append(mark)
    return kept


def _rolls(marks: list[Mark]) -> Iterator[list[Mark]]:
    """Cut before dice that no arithmetic joins to the earlier ones. « 2d6 et 1d4 » is one sum."""
    roll: list[Mark] = []
    since: int | None = None  # Where the words after the roll's last dice begin.
    for mark in marks:
        if mark.part in _THROWN and since is not None:
            between = [each.part for each in roll[since:]]
            cuts = [i for i, part in enumerate(between) if part is Part.NEXT]
            if not (cuts or any(part in _ARITHMETIC for part in between[-1:])):
                cuts = [i for i, part in enumerate(between) if part in (Part.PAUSE, Part.AND)]
            if between == [Part.AND] and mark.part is roll[since - 1].part is Part.DICE:
                roll[-1] = replace(roll[-1], part=Part.PLUS)
            elif cuts:
                yield roll[: since + cuts[-1]]
                roll = roll[since + cuts[-1] + 1 :]
        roll.append(mark)
        since = len(roll) if mark.part in _THROWN else since
    yield roll


def _asks_for_odds(marks: list[Mark]) -> bool:
    """Not « 1d20 pour ma chance »."""
    rolled = explaining = False
    for mark in marks:
        rolled |= mark.part in _THROWN
        explaining = (explaining or mark.part is Part.PURPOSE) and mark.part is not Part.PAUSE
        if Sense.ODDS in mark.piece and not mark.piece.denied and not (rolled and explaining):
            return True
    return False


def _refuse_conditions(marks: list[Mark]) -> None:
    """« 1d20, et si ça touche, 2d6 » does not ask for both."""
    for mark in takewhile(lambda mark: mark.part is not Part.PURPOSE, marks):
        if mark.part is Part.WORD and mark.piece.among(Sense.IF | Sense.OR):
            raise UnreadError(mark.start)


def _roll(marks: list[Mark], sentence: Sentence) -> RollDice:
    read, pick = _read(marks, odds=False)
    request = RollDice(read.dice, _label(read, marks, sentence), goal=read.goal, times=read.times)
    if pick:
        return replace(request, pick="coin" if pick.part is Part.COIN else "player")
    return request


def _read(marks: list[Mark], *, odds: bool) -> tuple[ReadRoll, Mark | None]:
    """A coin or a player is read as a die with nothing done to it."""
    pick = next((mark for mark in marks if mark.part in (Part.COIN, Part.PLAYER)), None)
    if pick:
        die = replace(pick, part=Part.DICE, notation=str(_COIN))
        marks = [die if mark is pick else mark for mark in marks]
    read = read_roll(marks, odds=odds)
    if pick and (read.dice != _COIN or read.goal or (odds and pick.part is Part.PLAYER)):
        raise UnreadError(pick.start)
    return read, pick


def _odds(rolls: list[list[Mark]]) -> Request:
    if len(rolls) > 1:
        raise UnreadError(rolls[1][0].start)
    read, coin = _read(rolls[0], odds=True)
    for mark in rolls[0]:
        if mark.part is Part.REPEAT or (mark.part is Part.NEGATION and mark in read.words):
            raise UnreadError(mark.start)
    goal = Interval(1, 1) if coin else read.goal
    if goal is None:
        counts = all(pool.success for pool in read.dice.pools)
        return DiceOdds(read.dice, "at_least", 1 if counts else None)
    if goal.high is None:
        return DiceOdds(read.dice, "at_least", goal.low)
    if goal.low is None:
        return DiceOdds(read.dice, "at_most", goal.high)
    if goal.low == goal.high:
        return DiceOdds(read.dice, "exactly", goal.low)
    return DiceOdds(read.dice, "between", goal.low, goal.high)


def _label(read: ReadRoll, marks: list[Mark], sentence: Sentence) -> str:
    """The one that was given as such, else the words after the dice, else those before."""
    given = [sentence.text[m.start : m.end] for m in read.words if m.part is Part.LABEL]
    if given:
        return ", ".join(text.strip(_AROUND_GIVEN_LABEL) for text in given)[:_LONGEST_GIVEN_LABEL]
    first = next(index for index, mark in enumerate(marks) if mark.part in _THROWN)
    before = marks[:first] if marks[first].part is Part.DICE else []
    for unused, run in groupby([*marks[first:], None, *before], set(read.words).__contains__):
        telling = [m for m in run if m and unused and not m.piece.among(_AROUND_LABEL)]
        if any(mark.part is not Part.NEXT for mark in telling):
            label = sentence.text[telling[0].start : telling[-1].end]
            return label if len(label) <= _LONGEST_LABEL else ""
    return ""
