"""What leans on the last roll: a correction, a retry, « pareil pour Kader »."""

from msgspec.structs import replace

from assistant.requests import NeverMind, NotUnderstood, Request, Trouble
from assistant.requests.base import Who
from assistant.requests.rolls import Attempt, Odds, Roll, RollDice, Trial
from assistant.understanding.lexicon.lexicon import SPECIALISATION
from assistant.understanding.lexicon.senses import DETAILS, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.rolls.amendments import amended
from assistant.understanding.readers.rolls.corrections import (
    AMENDING,
    NEW_ORDER,
    SECONDS_UNPROMPTED,
    corrects,
    read_correction,
)
from assistant.understanding.readers.rolls.drafts import trial_of, with_checks
from assistant.understanding.readers.rolls.people import Party, names_in, parties
from assistant.understanding.readers.rolls.rollers import Tie, tie
from assistant.understanding.readers.rolls.traits import CLEAR, Mention
from rules.check import RETRIES, Check, Modifier

_SMALL = Sense.FILLER | Sense.PAUSE


def read_followup(sentence: Sentence, traits: list[Mention]) -> Request | None:
    traits = [mention for mention in traits if mention.strength >= 0 and not mention.free]
    everyone = parties(sentence)
    named = [party for party in everyone if _is_meant(party, sentence)]
    named = [party for party in named if Sense.CHARACTER in party.first] or named
    return (
        _same_again(sentence, traits, named)
        or _retry(sentence, traits, named)
        or _other_odds(sentence, traits)
        or read_correction(sentence, traits, named)
    )


def _is_meant(party: Party, sentence: Sentence) -> bool:
    """Not as a helper or a target."""
    nowhere = Mention(party.last, party.last, ())
    called = Sense.SAME in sentence.before(party.first, PADDING | Sense.TOWARD | Sense.YOU)
    return called or tie(party, nowhere, sentence) > Tie.TARGET


def _same_again(sentence: Sentence, traits: list[Mention], named: list[Party]) -> Request | None:
    too = (
        (Sense.ADDITION in sentence or asks_for_another(sentence))
        and (named or Sense.ME in sentence)
        and _says_only_who(sentence)
    )
    new_order = Sense.ROLL in sentence and any(mention.strength >= CLEAR for mention in traits)
    if new_order or not (too or Sense.SAME in sentence):
        return None
    return _for_others(sentence, traits, named)


def asks_for_another(sentence: Sentence) -> bool:
    """« Et Nyx ? », just after a roll."""
    small = Sense.AND | Sense.CHARACTER | Sense.FOR | Sense.ARTICLE | Sense.PAUSE
    if Sense.AND not in sentence.pieces[0] or not all(p.among(small) for p in sentence.pieces):
        return False
    past = sentence.context.table_roll()
    return past is not None and past.seconds_ago <= SECONDS_UNPROMPTED


def _for_others(sentence: Sentence, traits: list[Mention], named: list[Party]) -> Request | None:
    past = sentence.context.table_roll()
    if past is None:
        return None if traits else NotUnderstood(Trouble.NO_LAST_ROLL)
    if isinstance(past.request, RollDice):
        return _dice_again(past.request, sentence)
    first, *others = trial_of(with_checks(past.request, _unrolled)).attempts
    shared = tuple(each for each in first.check.modifiers if not _is_their_own(each, sentence))
    check = replace(first.check, modifiers=shared, score=None)
    attempts = [Attempt(who, check) for who in names_in(named) or [None]]
    if not isinstance(past.request, Roll):
        if len(attempts) > 1:
            return NotUnderstood(Trouble.ONE_AT_A_TIME)
        attempts += others
    return amended(replace(past.request, attempts=tuple(attempts)), sentence, traits)


def _dice_again(past: RollDice, sentence: Sentence) -> Request:
    """« Relance avec +5 »."""
    bonus = past.dice.bonus + sum(piece.signed for piece in sentence.select(SIGNED))
    return replace(past, dice=replace(past.dice, bonus=bonus))


def _unrolled(check: Check) -> Check:
    return replace(check, declared=None, use=None)


def _is_their_own(modifier: Modifier, sentence: Sentence) -> bool:
    """What one character brought to a roll does not pass to the next."""
    return modifier.situation in (RETRIES, SPECIALISATION, *sentence.game.gauges)


def _says_only_who(sentence: Sentence) -> bool:
    return sentence.is_plain() and not sentence.has(
        AMENDING | Sense.TRAIT | Sense.GAUGE | Sense.CORRECTION
    )


def _retry(sentence: Sentence, traits: list[Mention], named: list[Party]) -> Request | None:
    counted = [p for p in sentence.affirmed(Sense.SITUATION) if p.value(Sense.SITUATION) == RETRIES]
    if any(piece.denied for piece in sentence.find(Sense.RETRY)):
        return None
    encore = Sense.ADDITION in sentence and all(
        p.among(_SMALL | Sense.ADDITION) for p in sentence.pieces
    )
    if (
        Sense.RETRY not in sentence
        and not encore
        and not (counted and not traits and not corrects(sentence))
    ):
        return None
    who = named[0].names[0] if named else None
    past = sentence.context.last_roll(who)
    if past is None:
        if traits:
            return None
        # « Rebelote pour Solène », who has not rolled yet.
        return _for_others(sentence, [], named) if who else NotUnderstood(Trouble.NO_LAST_ROLL)
    if isinstance(past.request, RollDice):
        return None if traits else _dice_again(past.request, sentence)
    if not named and len(past.request.attempts) > 1 and Sense.THOSE_WHO in sentence:
        return NotUnderstood()  # They must be named: we are not told who failed.
    trial = _own_part(past.request, names_in(named[:1]) or (sentence.context.speaker,))
    last = set(trial.attempts[0].check.traits)
    clear = [m for m in traits if m.strength >= CLEAR or not m.verb]
    if clear and not any(last & set(term) for mention in clear for term in mention.terms):
        return None
    again = with_checks(
        with_checks(trial, _unrolled),
        Check.retried,
        *_retriers(trial),
    )
    # « Nouvel essai » is the cue, not a count.
    cues = [piece for piece in counted if not piece.numbers]
    return amended(again, sentence.of(p for p in sentence.pieces if p not in cues), [])


def _retriers(trial: Trial) -> tuple[int, ...]:
    return () if isinstance(trial, Roll) else (0,)


def _own_part(trial: Trial, names: tuple[Who, ...]) -> Trial:
    """After a roll by several, only those named try again."""
    own = tuple(attempt for attempt in trial.attempts if attempt.who in names)
    return replace(trial, attempts=own) if own and isinstance(trial, Roll) else trial


def _other_odds(sentence: Sentence, traits: list[Mention]) -> Request | None:
    """« Et à -20 ? », then « vas-y, lance »."""
    trial = sentence.context.last_odds
    if trial is None or not sentence.is_plain(but_for=1):
        return None
    if sentence.has(NEW_ORDER | Sense.YES) and not traits and not sentence.has(DETAILS):
        return NeverMind() if sentence.has(Sense.NOT | Sense.NO) else trial
    continues = Sense.AND in sentence.pieces[0] and Sense.QUESTION_MARK in sentence
    if (continues and (traits or sentence.has(AMENDING))) or (
        sentence.has(AMENDING) and not traits and not sentence.has(NEW_ORDER)
    ):
        return amended(Odds(trial), sentence, traits)
    return None
