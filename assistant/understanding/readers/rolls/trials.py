"""From the sides of a test and its details to a request."""

from functools import partial

from msgspec.structs import replace

from assistant import limits
from assistant.requests import Choice, NotUnderstood, Question, Request, Slot, Trouble
from assistant.requests.rolls import Attempt, Contest, Move, Odds, Roll, Trial
from assistant.understanding.clauses.people import Party, parties, subject_of
from assistant.understanding.lexicon.senses import DETERMINERS, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.common.fight_phrases import is_said_of_the_target
from assistant.understanding.readers.rolls.bonuses import (
    attack_on_nobody,
    with_aptitude,
    with_own_bonus,
    with_weapon,
)
from assistant.understanding.readers.rolls.details import Detail, applied, details, is_personal
from assistant.understanding.readers.rolls.doubts import MOST_CHOICES, settled, which_modifier
from assistant.understanding.readers.rolls.drafts import (
    Draft,
    trial_of,
    with_checks,
    with_trait,
    with_trial,
)
from assistant.understanding.readers.rolls.sides import (
    SideSaid,
    opposed_sides,
    options,
    plain_sides,
)
from assistant.understanding.readers.rolls.spending import with_use
from assistant.understanding.readers.rolls.traits import Mention, readings
from rules.check import Check

_BEFORE_TARGET = Sense.TOWARD | Sense.ATTACK | Sense.VERB

Share = tuple[Detail, tuple[int, ...]]
"""Something said, and the positions of the sides that it is said of."""


def read_trial(sentence: Sentence, traits: list[Mention], *, odds: bool = False) -> Request:
    everyone = parties(sentence)
    trial, sides = _trial_and_sides(sentence, traits, everyone)
    if isinstance(trial, Contest) and (groups := _groups(sides, everyone, sentence)):
        if len(groups) > 1 or odds or Sense.DECLARED in sentence:
            return NotUnderstood(Trouble.ONE_AT_A_TIME)
        sides = sorted(sides, key=lambda side: side.who not in groups[0].names)
        others = (name for name in groups[0].names if name and name != sides[0].who)
        trial = replace(trial, others=tuple(others))
    if isinstance(trial, Roll) and not odds:
        if (count := _repeats(sides, sentence)) > limits.REPEATED_TESTS:
            return NotUnderstood(Trouble.TOO_MANY_TESTS)
        sides = [side for side in sides for _ in range(count)]
    draft = Odds(trial) if odds else trial
    if not sides[0].doubt:
        return _request(draft, sides, everyone, sentence)
    readings_for = {
        who: _request(draft, [replace(side, who=who) for side in sides], everyone, sentence)
        for who in (None, *sides[0].doubt[:MOST_CHOICES])
    }
    choices = tuple(Choice(who, request) for who, request in readings_for.items() if who)
    return Question(Slot.WHO, readings_for[None], choices)


def _repeating(sentence: Sentence) -> list[Piece]:
    """« Deux jets d'Esquive », « Infosec trois fois »."""
    return [piece for piece in sentence.select(Sense.REPEATS | Sense.TIMES) if not piece.denied]


def _repeats(sides: list[SideSaid], sentence: Sentence) -> int:
    traits = [mention for side in sides for mention in side.mentions]
    if len({side.mentions[0].terms for side in sides if side.mentions}) > 1:
        return 1  # The count is that of the different tests.
    counts = [
        piece.number
        for piece in _repeating(sentence)
        if any(mention.first in sentence.around(piece) for mention in traits)
        and (Sense.REPEATS in piece or all(mention.times == 1 for mention in traits))
    ]
    return max([1, *counts])


def _groups(sides: list[SideSaid], everyone: list[Party], sentence: Sentence) -> list[Party]:
    """Those of several on one side: « Infiltration de Nyx et Kader contre Perception du garde »."""
    rolling = {side.who for side in sides}
    return [
        party
        for party in everyone
        if len(party.names) > 1
        and len(rolling.intersection(party.names)) == 1
        and None not in party.names
        and not sentence.after(party.last).among(Sense.HELPS)
        and not rolling.issubset(party.names)
    ]


def _request(
    draft: Draft, sides: list[SideSaid], everyone: list[Party], sentence: Sentence
) -> Request:
    meant = [mention for side in sides for mention in side.mentions]
    said = details(sentence, meant, everyone)
    shares = [(detail, concerned(detail, sides, everyone, sentence)) for detail in said]
    if isinstance(trial_of(draft), Contest):
        shares = _one_die_each(shares)
    attempts = tuple(
        Attempt(side.who, check_of(side, [d for d, at in shares if position in at], sentence))
        for position, side in enumerate(sides)
    )
    trial = replace(trial_of(draft), attempts=attempts)
    draft = with_checks(with_trial(draft, trial), partial(with_use, sentence=sentence), 0)
    strays = tuple((d.number, owners) for d, owners in shares if d.sense is Sense.NUMBER)
    if len(strays) == 1 and not meant and isinstance(trial, Roll):
        draft, strays = with_checks(draft, lambda check: replace(check, score=strays[0][0])), ()
    if either := next((detail.either for detail in said if detail.either), ()):
        return which_modifier(draft, either, strays)
    return settled(draft, sides, strays, sentence)


def _one_die_each(shares: list[Share]) -> list[Share]:
    """« Il a fait 19, elle 20 »: two dice that fall to one side go in the order of the sides."""
    dice = [(detail, at) for detail, at in shares if detail.sense is Sense.DECLARED]
    if len(dice) != 2 or dice[0][1] != dice[1][1]:
        return shares
    others = [(detail, at) for detail, at in shares if detail.sense is not Sense.DECLARED]
    return [*others, (dice[0][0], (0,)), (dice[1][0], (1,))]


def concerned(
    detail: Detail, sides: list[SideSaid], everyone: list[Party], sentence: Sentence
) -> tuple[int, ...]:
    """The positions of the sides that a detail is said of. None, if it is about someone else."""
    piece, speaker = detail.piece, sentence.context.speaker
    nearby = tuple(position for position, side in enumerate(sides) if piece.index in side.span)
    clause = sentence.around(piece)
    shared = Sense.EACH in sentence.before(piece, Sense.TOWARD) and piece.among(SIGNED)
    if shared or (any_among(clause, Sense.EACH) and not any_among(clause, Sense.TRAIT)):
        return tuple(range(len(sides)))
    subject = subject_of(piece, everyone, sentence)
    personal = is_personal(detail.modifier.situation, sentence) and detail.modifier.value is None
    if personal and subject is None and is_said_of_the_target(piece, sentence):
        return (1,) if len(sides) == 2 else ()
    if isinstance(subject, Party):
        names = {name or speaker for name in subject.names}
        own = tuple(at for at, side in enumerate(sides) if (side.who or speaker) in names)
        aimed_at = sentence.before(subject.first, DETERMINERS).among(_BEFORE_TARGET)
        if personal or (own and not aimed_at):
            return own
    elif subject is not None and Sense.I in subject and Sense.EACH not in sentence:
        own = tuple(at for at, side in enumerate(sides) if (side.who or speaker) == speaker)
        return own if own and len(sides) > 1 else nearby
    elif subject is not None and personal and _is_someone_else(subject, sides, sentence):
        return () if len(sides) != 2 or sides[0].span == sides[1].span else (1,)
    return nearby


def _is_someone_else(subject: Piece, sides: list[SideSaid], sentence: Sentence) -> bool:
    if Sense.THEY not in subject:
        return not subject.among(Sense.I | Sense.YOU)
    speaks = any(side.who is None for side in sides) and not sentence.context.game_master
    spoken_to = any_among(sentence.leftward(subject, Sense.STOP), Sense.YOU)
    return speaks or spoken_to


def _trial_and_sides(
    sentence: Sentence, traits: list[Mention], everyone: list[Party]
) -> tuple[Trial, list[SideSaid]]:
    if moves := sentence.affirmed(Sense.MOVE):
        return Move((), moves[0].value(Sense.MOVE)), plain_sides(sentence, [], everyone)
    if sides := opposed_sides(sentence, traits, everyone):
        return Contest(()), sides
    return Roll(()), plain_sides(sentence, traits, everyone)


def _naming(side: SideSaid, sentence: Sentence) -> Piece | None:
    """The last word of what is rolled: a trait or, in an attack on nobody, a weapon."""
    if side.mentions:
        return side.mentions[0].last
    return attack_on_nobody(sentence)


def check_of(side: SideSaid, said: list[Detail], sentence: Sentence) -> Check:
    check = Check()
    if side.mentions:
        check = with_trait(check, *options(side, sentence)[0])
        check = with_aptitude(check, side.mentions[0].aptitude, side.who, sentence)
    if len(side.span) == len(sentence.pieces):
        check = with_weapon(check, side.who, sentence)
    if named := _naming(side, sentence):
        said = with_own_bonus(said, check, named, side.who, sentence)
    if side.instead_of:
        check = replace(check, instead_of=readings(side.instead_of, side.who, sentence)[0][0])
    # Within one sentence, a head count and the helpers' names tell of the same help.
    return applied(
        check, sorted(said, key=lambda detail: max(detail.modifier.count, 1) > 1), sentence
    )
