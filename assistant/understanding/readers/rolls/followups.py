"""What leans on the last roll: a retry, « pareil pour Kader », other odds."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import NotUnderstood, Request, Trouble
from assistant.requests.base import Who
from assistant.requests.rolls import Attack, Attempt, Odds, Roll, RollDice, Trial
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import Party, helpers_named, names_in, parties
from assistant.understanding.context import PastRoll
from assistant.understanding.lexicon.lexicon import SPECIALISATION
from assistant.understanding.lexicon.senses import DETAILS, ORDERING, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.fights.repeats import repeated
from assistant.understanding.readers.rolls.amendments import AMENDING, amended
from assistant.understanding.readers.rolls.drafts import trial_of, with_checks
from assistant.understanding.readers.rolls.rollers import Tie, tie
from assistant.understanding.readers.rolls.traits import CLEAR, Mention, mentions
from rules.check import RETRIES, Check, Modifier

_FRESH_SECONDS = 600


def read_followups(sentence: Sentence) -> Iterator[Candidate]:
    yield from _same_again(sentence)
    yield from _retries(sentence)
    yield from _after_odds(sentence)


def is_fresh(past: PastRoll, sentence: Sentence) -> bool:
    """Whether it is the table's last roll, and a recent one."""
    latest = sentence.context.table_roll()
    return past.seconds_ago <= _FRESH_SECONDS and (latest is None or latest.entry == past.entry)


def traits_named(sentence: Sentence) -> list[Mention]:
    return [mention for mention in mentions(sentence) if mention.strength >= 0 and not mention.free]


def rollers_named(sentence: Sentence) -> list[Party]:
    named = [party for party in parties(sentence) if _is_meant(party, sentence)]
    return [party for party in named if Sense.CHARACTER in party.first] or named


def _is_meant(party: Party, sentence: Sentence) -> bool:
    """Not as a helper or a target."""
    nowhere = Mention(party.last, party.last, ())
    called = Sense.SAME in sentence.before(party.first, PADDING | Sense.TOWARD | Sense.YOU)
    return called or tie(party, nowhere, sentence) > Tie.TARGET


def _same_again(sentence: Sentence) -> Iterator[Candidate]:
    """« Pareil pour Kader », « moi aussi », « et Nyx ? »."""
    named = rollers_named(sentence)
    cues = sentence.find(Sense.SAME)
    if named or Sense.ME in sentence:
        opener = [piece for piece in sentence.pieces[:1] if Sense.AND in piece]
        cues = cues or sentence.find(Sense.ADDITION) or opener
    if cues and (request := _for_others(sentence, traits_named(sentence), named)):
        yield Candidate(Intent.ROLL, request, cues[0], helpers_named(sentence), ["same again"])


def _for_others(sentence: Sentence, traits: list[Mention], named: list[Party]) -> Request | None:
    past = sentence.context.table_roll()
    if past is None:
        return None if traits else NotUnderstood(Trouble.NO_LAST_ROLL)
    if isinstance(past.request, RollDice):
        return _dice_again(past.request, sentence)
    if isinstance(past.request, Attack):
        return _attack_again(past.request, sentence)
    first, *others = trial_of(with_checks(past.request, Check.unrolled)).attempts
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


def _attack_again(past: Attack, sentence: Sentence) -> Request | None:
    """A sentence that tells of the attack itself is read as one."""
    if Sense.ATTACK in sentence or traits_named(sentence):
        return None
    cue = (sentence.select(Sense.SAME | Sense.RETRY | Sense.ADDITION) or sentence.pieces)[0]
    return amended(*repeated(past, cue, sentence), [])


def _is_their_own(modifier: Modifier, sentence: Sentence) -> bool:
    """What one character brought to a roll does not pass to the next."""
    return modifier.situation in (RETRIES, SPECIALISATION, *sentence.game.gauges)


def _retries(sentence: Sentence) -> Iterator[Candidate]:
    counted = [p for p in sentence.affirmed(Sense.SITUATION) if p.value(Sense.SITUATION) == RETRIES]
    encore = sentence.find(Sense.ADDITION) if sentence.is_plain() else []
    cues = sentence.affirmed(Sense.RETRY) or counted or encore
    # « Nouvel essai » is the cue, not a count.
    rest = sentence.of(p for p in sentence.pieces if p not in counted or p.numbers)
    if cues and (request := _retry(sentence, rest)):
        yield Candidate(Intent.RETRY, request, cues[0], helpers_named(sentence))


def _retry(sentence: Sentence, rest: Sentence) -> Request | None:
    traits, named = traits_named(sentence), rollers_named(sentence)
    who = named[0].names[0] if named else None
    past = sentence.context.last_roll(who)
    if past is None:
        if traits:
            return None
        # « Rebelote pour Solène », who has not rolled yet.
        return _for_others(sentence, [], named) if who else NotUnderstood(Trouble.NO_LAST_ROLL)
    if isinstance(past.request, RollDice):
        return None if traits else _dice_again(past.request, sentence)
    if isinstance(past.request, Attack):
        return _attack_again(past.request, sentence)
    if not named and len(past.request.attempts) > 1 and Sense.THOSE_WHO in sentence:
        return NotUnderstood()  # They must be named: we are not told who failed.
    trial = _own_part(past.request, names_in(named[:1]) or (sentence.context.speaker,))
    last = set(trial.attempts[0].check.traits)
    clear = [m for m in traits if m.strength >= CLEAR or not m.verb]
    if clear and not any(last & set(term) for mention in clear for term in mention.terms):
        return None
    again = with_checks(with_checks(trial, Check.unrolled), Check.retried, *_retriers(trial))
    return amended(again, rest, [])


def _retriers(trial: Trial) -> tuple[int, ...]:
    return () if isinstance(trial, Roll) else (0,)


def _own_part(trial: Trial, names: tuple[Who, ...]) -> Trial:
    """After a roll by several, only those named try again."""
    own = tuple(attempt for attempt in trial.attempts if attempt.who in names)
    return replace(trial, attempts=own) if own and isinstance(trial, Roll) else trial


def _after_odds(sentence: Sentence) -> Iterator[Candidate]:
    """« Et à -20 ? », then « vas-y, lance »."""
    if (trial := sentence.context.last_odds) is None:
        return
    traits = traits_named(sentence)
    for change in sentence.select(AMENDING | Sense.TRAIT)[:1]:
        request = amended(Odds(trial), sentence, traits)
        yield Candidate(Intent.ODDS, request, change, helpers_named(sentence), ["after odds"])
    if not (traits or sentence.has(DETAILS)):
        for order in sentence.select(ORDERING | Sense.YES)[:1]:
            yield Candidate(Intent.ROLL, trial, order, cues=["after odds"])
