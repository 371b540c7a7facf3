"""Whether a sentence corrects the last roll, and whose. The die stays."""

from msgspec.structs import replace

from assistant.requests import NotUnderstood, Request, Trouble
from assistant.requests.base import Who
from assistant.requests.rolls import Attempt, Correct, RollDice, Trial
from assistant.understanding.context import PastRoll
from assistant.understanding.lexicon.senses import DETAILS, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Sentence, any_among
from assistant.understanding.readers.rolls.amendments import amended
from assistant.understanding.readers.rolls.people import Party
from assistant.understanding.readers.rolls.traits import CLEAR, Mention

_SECONDS_OVERHEARD = 15
SECONDS_UNPROMPTED = 600  # Later, words that could be a new roll are one.
NEW_ORDER = Sense.ROLL | Sense.ORDER | Sense.SLASH
AMENDING = DETAILS | Sense.HELPS | Sense.HELPED_BY | Sense.BONUS | Sense.PENALTY


def read_correction(
    sentence: Sentence, traits: list[Mention], named: list[Party]
) -> Request | None:
    denies = any(piece.denied for piece in sentence.pieces)
    if Sense.ATTACK in sentence and not corrects(sentence):
        return None
    if not (traits or named or denies or sentence.has(AMENDING)):
        return None
    newcomers = _newcomers(sentence, traits, named)
    past = _corrected_roll(sentence, [] if newcomers else named)
    if not _is_correction(sentence, traits, past):
        return None
    if past is None or isinstance(past.request, RollDice):
        fresh = traits or sentence.has(NEW_ORDER) or Sense.WEAPON in sentence
        return None if fresh else NotUnderstood(Trouble.NO_LAST_ROLL)
    trial = past.request
    if newcomers:
        first = Attempt(newcomers[0], replace(trial.attempts[0].check, score=None))
        trial = replace(trial, attempts=(first, *trial.attempts[1:]))
    return amended(Correct(past.entry, trial), sentence, traits)


def corrects(sentence: Sentence) -> bool:
    return Sense.CORRECTION in sentence or _opens_with_repair(sentence)


def _opens_with_repair(sentence: Sentence) -> bool:
    cues = sentence.find(Sense.REPAIR)
    content = AMENDING | Sense.TRAIT
    return bool(cues) and not any_among(sentence.pieces[: cues[0].index], content)


def _corrected_roll(sentence: Sentence, named: list[Party]) -> PastRoll | None:
    context = sentence.context
    latest = context.last_roll(None)
    who = named[0].names[0] if named else None
    attempts = latest.request.attempts if latest and isinstance(latest.request, Trial) else ()
    if who is None or any(attempt.who == who for attempt in attempts):
        return latest
    return context.last_roll(who)


def _newcomers(sentence: Sentence, traits: list[Mention], named: list[Party]) -> list[Who]:
    """The character that the roll was meant for, as against one whose roll is meant."""
    skipped = PADDING | Sense.FOR | Sense.TOWARD | Sense.OF | Sense.ROLL
    alone = not traits and not sentence.has(AMENDING)
    return [
        party.names[0]
        for party in named
        if alone
        or any(piece.denied for piece in sentence.find(Sense.CHARACTER))
        or sentence.before(party.first, skipped).among(Sense.BE)
    ]


def _is_correction(sentence: Sentence, traits: list[Mention], past: PastRoll | None) -> bool:
    cued = corrects(sentence)
    seconds = past.seconds_ago if past else float("inf")
    if not sentence.context.addressed:
        talk = Sense.QUESTION_MARK | Sense.STORY | Sense.IF | Sense.NUMBER | Sense.VERDICT
        reasons = (sentence.before(p, PADDING) for p in sentence.find(Sense.WORD))
        clear = cued and all(Sense.BECAUSE in p for p in reasons) and not sentence.has(talk)
        # « Pardon Chloé » and « attends Marc » only speak to them.
        telling = traits or sentence.has(AMENDING | Sense.FOR | Sense.BE | Sense.WAS | Sense.NOT)
        # « Ouf, c'était facile » and « non, c'est Solène qui paye » are remarks.
        cues = sentence.select(Sense.REPAIR | Sense.CORRECTION)
        remark = all(Sense.WAS in cue for cue in cues) and not sentence.has(SIGNED)
        if remark or (Sense.RELATIVE in sentence and not sentence.has(AMENDING | NEW_ORDER)):
            return False
        if not (clear and telling and seconds <= _SECONDS_OVERHEARD):
            return False
    if any(mention.strength >= CLEAR or not mention.verb for mention in traits):
        return seconds <= SECONDS_UNPROMPTED and _corrects_the_trait(sentence, past)
    if sentence.has(Sense.ROLL | Sense.SLASH) and Sense.CORRECTION not in sentence:
        return cued or sentence.has(Sense.ADDITION | Sense.REMOVE)
    if cued:
        return sentence.has(AMENDING) or sentence.is_plain(but_for=2)
    changes = Sense.HELPS | Sense.HELPED_BY | Sense.BONUS | Sense.PENALTY | SIGNED
    terse = sentence.has(changes | Sense.SITUATION | Sense.SCORE | Sense.TIMES)
    return terse and not traits and seconds <= SECONDS_UNPROMPTED and sentence.is_plain(but_for=3)


def _corrects_the_trait(sentence: Sentence, past: PastRoll | None) -> bool:
    """A sentence that names a trait is a new roll, unless it plainly takes the last one back."""
    if past is None or isinstance(past.request, RollDice):
        return False
    rolled = {trait for attempt in past.request.attempts for trait in attempt.check.traits}
    same = [piece for piece in sentence.find(Sense.TRAIT) if piece.value(Sense.TRAIT) in rolled]
    replaced = any(Sense.INSTEAD in sentence.before(piece, PADDING | Sense.OF) for piece in same)
    if any(piece.denied for piece in same) or (replaced and corrects(sentence)):
        return True
    two_others = len(sentence.find(Sense.TRAIT)) > 1 and Sense.INSTEAD in sentence
    if two_others or sentence.has(Sense.DECLARED | Sense.VERSUS):
        return False
    if Sense.CORRECTION in sentence:
        return (
            bool(same)
            or sentence.is_plain(but_for=1)
            or not sentence.has(Sense.ORDER | Sense.SLASH)
        )
    if not _opens_with_repair(sentence):
        return False
    cue = sentence.find(Sense.REPAIR)[0]
    at_once = Sense.TRAIT in sentence.after(cue, PADDING | Sense.PAUSE | Sense.REPAIR | Sense.IN)
    refused = any_among(sentence.find(Sense.REPAIR), Sense.NO)
    return (at_once or sentence.is_plain(but_for=1)) and (refused or not sentence.has(NEW_ORDER))
