"""Lay what a sentence says over a trial that was already said."""

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Slot
from assistant.requests.rolls import Attack, Attempt, Correct, Roll, Trial
from assistant.understanding.clauses.people import (
    Party,
    helpers_named,
    names_in,
    parties,
    subject_of,
)
from assistant.understanding.lexicon.senses import DETAILS, PADDING, SUBJECTS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.rolls.details import Detail, applied, details
from assistant.understanding.readers.rolls.drafts import (
    Draft,
    completed,
    retraited,
    trial_of,
    with_trial,
)
from assistant.understanding.readers.rolls.traits import Mention, readings, strongest
from rules.check import BARE, Check, Modifier

AMENDING = DETAILS | Sense.HELPS | Sense.HELPED_BY | Sense.BONUS | Sense.PENALTY
_RESTATING = Sense.BE | Sense.REPAIR | Sense.WAS


def amended(
    draft: Draft, sentence: Sentence, traits: list[Mention], *, adding: bool = False
) -> Request:
    """A bare number replaces the bare numbers, unless it is said to come on top of them."""
    trial = trial_of(draft)
    everyone = parties(sentence)
    kept = [m for m in traits if Sense.INSTEAD not in sentence.before(m.first, PADDING)]
    said = [_as_a_die(detail, draft, sentence) for detail in details(sentence, kept, everyone)]
    usual = _usual_positions(trial, everyone, sentence)
    shares = [(detail, _positions(detail, trial, everyone, sentence) or usual) for detail in said]
    attempts = tuple(
        Attempt(
            each.who,
            _changed(each.check, [d for d, at in shares if position in at], sentence, adding),
        )
        if position in usual or any(position in at for _, at in shares)
        else each
        for position, each in enumerate(trial.attempts)
    )
    draft = with_trial(draft, replace(trial, attempts=attempts))
    strays = tuple((detail.number, at) for detail, at in shares if detail.sense is Sense.NUMBER)
    blank = tuple(at for at, each in enumerate(attempts) if not each.check.traits)
    if isinstance(trial, Attack):
        blank = ()  # Those are the game's to choose, and were not asked for.
    targets = (blank if isinstance(trial, Roll) else blank[:1]) or usual
    choices = tuple(
        Choice(reading[0], completed(retraited(draft, mention, reading, *targets), strays))
        for mention in strongest(kept)
        for reading in readings(mention, attempts[targets[0]].who, sentence)
    )
    if len(choices) > 1:
        return Question(Slot.TRAIT, draft, choices)
    return choices[0].request if choices else completed(draft, strays)


def _as_a_die(detail: Detail, draft: Draft, sentence: Sentence) -> Detail:
    """« Pardon, 74 », after « j'ai fait 47 ». A round number could be a modifier."""
    declared = isinstance(draft, Correct) and draft.trial.attempts[0].check.declared is not None
    is_round = detail.number in sentence.game.round_modifiers
    reread = declared and detail.sense is Sense.NUMBER and not is_round
    return replace(detail, sense=Sense.DECLARED) if reread else detail


def _usual_positions(trial: Trial, everyone: list[Party], sentence: Sentence) -> tuple[int, ...]:
    """Those named; else the speaker's own; else a whole group, or the first of two opponents."""
    helping = helpers_named(sentence)
    named = names_in(party for party in everyone if party.first not in helping)
    for names in (named, (sentence.context.speaker,)):
        if own := tuple(
            at for at, each in enumerate(trial.attempts) if each.who and each.who in names
        ):
            return own
    return tuple(range(len(trial.attempts))) if isinstance(trial, Roll) else (0,)


def _positions(
    detail: Detail, trial: Trial, everyone: list[Party], sentence: Sentence
) -> tuple[int, ...]:
    subject = subject_of(detail.piece, everyone, sentence)
    names = subject.names if isinstance(subject, Party) else ()
    return tuple(at for at, attempt in enumerate(trial.attempts) if attempt.who in names)


def _changed(check: Check, said: list[Detail], sentence: Sentence, adding: bool) -> Check:
    numbers = [d for d in said if d.sense is Sense.SITUATION and d.modifier.situation == BARE]
    if not adding and any(not d.piece.denied for d in numbers) and not _adds(numbers, sentence):
        check = replace(check, modifiers=tuple(m for m in check.modifiers if m.situation != BARE))
    restated = not adding and Sense.ADDITION not in sentence
    if restated and any(_gives_dice(d.modifier, sentence) for d in said if not d.piece.denied):
        others = (each for each in check.modifiers if not _gives_dice(each, sentence))
        check = replace(check, modifiers=tuple(others))
    for piece in sentence.pieces:
        unspecific = piece.denied and not any(detail.piece.denied for detail in said)
        if unspecific and piece.among(Sense.BONUS | Sense.PENALTY):
            check = _without_sign(check, 1 if Sense.BONUS in piece else -1, sentence)
        elif Sense.TIMES in piece and not piece.denied and _multiplies(piece, check, sentence):
            check = replace(check, times=piece.number)
        elif (
            piece.denied
            and Sense.GAUGE in piece
            and piece.value(Sense.GAUGE) in sentence.game.pools
        ):
            check = replace(check, use=None)
        elif Sense.HALF in piece:
            check = replace(check, halved=not piece.denied)
    return applied(check, [_on_top(detail, check, sentence) for detail in said], sentence)


def _multiplies(times: Piece, check: Check, sentence: Sentence) -> bool:
    """« Fois trois » multiplies any trait, and « deux fois » only an aptitude."""
    is_an_aptitude = any(trait in sentence.game.aptitudes for trait in check.traits)
    ends_in_its_figure = sentence.tokens[times.tokens[-1]].number is not None
    return is_an_aptitude or (bool(check.traits) and ends_in_its_figure)


def _gives_dice(modifier: Modifier, sentence: Sentence) -> bool:
    situation = sentence.game.situations.get(modifier.situation)
    return situation is not None and situation.advantage != 0


def _adds(numbers: list[Detail], sentence: Sentence) -> bool:
    """« J'avais oublié le +10 », « et -10 », « +10 pour la lunette », or one number for another."""
    first = numbers[0].piece
    if any(detail.piece.denied for detail in numbers):
        return True
    if Sense.ADDITION in sentence:
        stated = sentence.before(first, Sense.TOWARD | Sense.FILLER).among(_RESTATING)
        return not stated or any_among(sentence.around(first), Sense.ADDITION)
    link = sentence.before(first)
    had = Sense.HAVE in link and sentence.words(link).isascii()  # « J'ai +10 », but not « à +10 ».
    had &= sentence.before(link).among(SUBJECTS | Sense.CHARACTER)
    verb = had or (sentence.words(first)[0].isalpha() and len(sentence.words(first).split()) > 2)
    reasoned = Sense.BECAUSE in sentence.after(first)
    restated = sentence.has(Sense.NO | Sense.BE | Sense.CORRECTION)
    joined = Sense.AND in sentence.before(first, PADDING | Sense.TOWARD) and not sentence.has(
        Sense.QUESTION_MARK | Sense.RETRY
    )
    return joined or ((verb or reasoned) and not restated and Sense.REPAIR not in sentence)


def _on_top(detail: Detail, check: Check, sentence: Sentence) -> Detail:
    """« Solène m'aide aussi » is one helper more."""
    before = sum(m.count for m in check.modifiers if m.situation == detail.modifier.situation)
    helps = detail.piece.among(Sense.HELPS | Sense.HELPED_BY)
    if helps and before and any_among(sentence.around(detail.piece), Sense.ADDITION):
        return replace(
            detail, modifier=replace(detail.modifier, count=before + detail.modifier.count)
        )
    return detail


def _without_sign(check: Check, sign: int, sentence: Sentence) -> Check:
    """« Enlève le malus »: the bare numbers of that sign or, with none, the situations."""
    known = sentence.game.situations

    def has_sign(situation: str, value: int | None) -> bool:
        own = known[situation].value if situation in known else 0
        return sign * (own if value is None else value) > 0

    signed = [m for m in check.modifiers if has_sign(m.situation, m.value)]
    gone = [m for m in signed if m.situation == BARE] or signed
    return replace(check, modifiers=tuple(m for m in check.modifiers if m not in gone))
