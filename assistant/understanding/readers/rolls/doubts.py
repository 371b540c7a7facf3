"""The first question, if any, that stands between a trial as said and the dice."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Slot
from assistant.requests.rolls import Contest, Trial
from assistant.understanding.lexicon.senses import PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.rolls.drafts import (
    Draft,
    Stray,
    completed,
    retraited,
    trial_of,
    with_bare,
    with_checks,
)
from assistant.understanding.readers.rolls.sides import SideSaid, options
from assistant.understanding.readers.rolls.spending import paid_with, pools_named
from assistant.understanding.readers.rolls.traits import Mention
from rules.check import Check, Modifier

MOST_CHOICES = 6


def _unspent_point(draft: Draft, sentence: Sentence) -> Question | None:
    """A pool is named in an order, with no word of what for."""
    if Sense.USE in sentence or not pools_named(sentence):
        return None
    uses = [
        key for key, use in sentence.game.uses.items() if not (use.after_roll or use.on_initiative)
    ]
    choices = tuple(
        Choice(
            use, completed(with_checks(draft, partial(paid_with, use=use, sentence=sentence), 0))
        )
        for use in uses
    )
    return Question(Slot.USE, draft, choices) if choices else None


def settled(
    draft: Draft, sides: list[SideSaid], strays: tuple[Stray, ...], sentence: Sentence
) -> Request:
    for side in sides:
        rivals = options(side, sentence)
        if len({traits for _, traits in rivals}) > 1:
            alike = [at for at, other in enumerate(sides) if other.mentions == side.mentions]
            choices = tuple(
                Choice(traits[0], completed(retraited(draft, mention, traits, *alike), strays))
                for mention, traits in rivals[:MOST_CHOICES]
            )
            blank = with_checks(draft, lambda check: replace(check, traits=()), *alike)
            return Question(Slot.TRAIT, blank, choices)
    trial = trial_of(draft)
    nameless = [each.who is None for each in trial.attempts]
    if isinstance(trial, Contest) and all(nameless) and trial.attempts[1].check.score is None:
        return Question(Slot.OPPONENT, draft)
    if any(_is_before_an_unread_figure(each, sentence) for side in sides for each in side.mentions):
        return Question(Slot.MODIFIER, draft)
    if question := _which_difficulty(draft, strays, sentence):
        return question
    if sign := _unstated_modifier(trial, sentence):
        values = [sign * size for size in sentence.game.usual_modifiers]
        return which_modifier(draft, values, strays)
    return _unspent_point(draft, sentence) or completed(draft, strays, sentence.game.takes_target)


def which_modifier(draft: Draft, values: Iterable[int], strays: tuple[Stray, ...]) -> Question:
    choices = tuple(
        Choice(value, completed(with_checks(draft, partial(with_bare, value=value)), strays))
        for value in values
    )
    return Question(Slot.MODIFIER, draft, choices)


def _which_difficulty(
    draft: Draft, strays: tuple[Stray, ...], sentence: Sentence
) -> Request | None:
    """« Épée, très difficile », in a game whose difficulties have other names."""
    known = sentence.game.difficulties
    said = any(piece.value(Sense.SITUATION) in known for piece in sentence.find(Sense.SITUATION))
    said |= sentence.has(Sense.TARGET | Sense.DEFENCE_TARGET)
    if said or not known or not sentence.affirmed(Sense.DIFFICULTY_WORD) or sentence.has(SIGNED):
        return None

    def with_difficulty(check: Check, key: str) -> Check:
        return replace(check, modifiers=(*check.modifiers, Modifier(key)))

    drafts = {key: with_checks(draft, partial(with_difficulty, key=key)) for key in known}
    choices = tuple(Choice(key, completed(each, strays)) for key, each in drafts.items())
    return Question(Slot.MODIFIER, draft, choices)


def _is_before_an_unread_figure(mention: Mention, sentence: Sentence) -> bool:
    """« Perception à 12.5 », or « -1O » with a letter."""
    piece = sentence.after(mention.last, Sense.TOWARD | Sense.LESS | Sense.SUM)
    start = sentence.words(piece)[:1]
    return (Sense.WORD in piece and start.isdigit()) or (Sense.QUANTITY in piece and start in "+-−")


def _unstated_modifier(trial: Trial, sentence: Sentence) -> int:
    """The sign of « avec un malus », or of a « moins » whose number never came. Else 0."""
    if any(attempt.check.modifiers or attempt.check.use for attempt in trial.attempts):
        return 0
    for piece in sentence.pieces:
        announced = piece.among(Sense.BONUS | Sense.PENALTY) and (
            Sense.TOWARD in sentence.before(piece, PADDING)
        )
        cut_short = (
            piece.among(Sense.SUM | Sense.LESS)
            and Sense.TOWARD in sentence.before(piece)
            and sentence.after(piece, Sense.FILLER).among(Sense.PAUSE | Sense.WORD)
        )
        if (announced or cut_short) and not piece.denied:
            return 1 if piece.among(Sense.BONUS | Sense.SUM) else -1
    return 0
