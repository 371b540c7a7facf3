"""What leans on the last roll: a correction, a retry, « pareil pour Kader »."""

from msgspec.structs import replace

from assistant.requests import NeverMind, NotUnderstood, Request, Trouble
from assistant.requests.base import Who
from assistant.requests.rolls import Attempt, Correct, Odds, Roll, RollDice, Trial
from assistant.understanding.context import PastRoll
from assistant.understanding.pieces.lexicon import SPECIALISATION
from assistant.understanding.pieces.senses import DETAILS, PADDING, SIGNED, Sense
from assistant.understanding.pieces.sentence import Sentence, any_among
from assistant.understanding.rolls.amendments import amended
from assistant.understanding.rolls.drafts import trial_of, with_checks
from assistant.understanding.rolls.people import Party, names_in, parties
from assistant.understanding.rolls.rollers import Tie, tie
from assistant.understanding.rolls.traits import CLEAR, Mention
from rules.check import RETRIES, Check, Modifier

_SECONDS_OVERHEARD = 15
_SECONDS_UNPROMPTED = 600  # Later, words that could be a new roll are one.
_SMALL = Sense.FILLER | Sense.PAUSE
_NEW_ORDER = Sense.ROLL | Sense.ORDER | Sense.SLASH
_AMENDING = DETAILS | Sense.HELPS | Sense.HELPED_BY | Sense.BONUS | Sense.PENALTY


def read_followup(sentence: Sentence, traits: list[Mention]) -> Request | None:
    traits = [mention for mention in traits if mention.strength >= 0 and not mention.free]
    everyone = parties(sentence)
    named = [party for party in everyone if _is_meant(party, sentence)]
    named = [party for party in named if Sense.CHARACTER in party.first] or named
    return (
        _same_again(sentence, traits, named)
        or _retry(sentence, traits, named)
        or _other_odds(sentence, traits)
        or _correction(sentence, traits, named)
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
    past = sentence.context.table_roll() if Sense.AND in sentence.pieces[0] else None
    recent = past is not None and past.seconds_ago <= _SECONDS_UNPROMPTED
    return recent and all(piece.among(small) for piece in sentence.pieces)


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
        _AMENDING | Sense.TRAIT | Sense.GAUGE | Sense.CORRECTION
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
        and not (counted and not traits and not _corrects(sentence))
    ):
        return None
    who = named[0].names[0] if named else None
    past = sentence.context.last_roll(who)
    if past is None:
        # « Rebelote pour Solène », who has not rolled yet.
        others = _for_others(sentence, [], named) if who else NotUnderstood(Trouble.NO_LAST_ROLL)
        return None if traits else others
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
    if sentence.has(_NEW_ORDER | Sense.YES) and not traits and not sentence.has(DETAILS):
        return NeverMind() if sentence.has(Sense.NOT | Sense.NO) else trial
    continues = Sense.AND in sentence.pieces[0] and Sense.QUESTION_MARK in sentence
    if (continues and (traits or sentence.has(_AMENDING))) or (
        sentence.has(_AMENDING) and not traits and not sentence.has(_NEW_ORDER)
    ):
        return amended(Odds(trial), sentence, traits)
    return None


def _corrects(sentence: Sentence) -> bool:
    return Sense.CORRECTION in sentence or _opens_with_repair(sentence)


def _opens_with_repair(sentence: Sentence) -> bool:
    cues = sentence.find(Sense.REPAIR)
    content = _AMENDING | Sense.TRAIT
    return bool(cues) and not any_among(sentence.pieces[: cues[0].index], content)


def _correction(sentence: Sentence, traits: list[Mention], named: list[Party]) -> Request | None:
    denies = any(piece.denied for piece in sentence.pieces)
    if Sense.ATTACK in sentence and not _corrects(sentence):
        return None
    if not (traits or named or denies or sentence.has(_AMENDING)):
        return None
    newcomers = _newcomers(sentence, traits, named)
    past = _corrected_roll(sentence, [] if newcomers else named)
    if not _is_correction(sentence, traits, past):
        return None
    if past is None or isinstance(past.request, RollDice):
        fresh = traits or sentence.has(_NEW_ORDER) or Sense.WEAPON in sentence
        return None if fresh else NotUnderstood(Trouble.NO_LAST_ROLL)
    trial = past.request
    if newcomers:
        first = Attempt(newcomers[0], replace(trial.attempts[0].check, score=None))
        trial = replace(trial, attempts=(first, *trial.attempts[1:]))
    return amended(Correct(past.entry, trial), sentence, traits)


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
    alone = not traits and not sentence.has(_AMENDING)
    return [
        party.names[0]
        for party in named
        if alone
        or any(piece.denied for piece in sentence.find(Sense.CHARACTER))
        or sentence.before(party.first, skipped).among(Sense.BE)
    ]


def _is_correction(sentence: Sentence, traits: list[Mention], past: PastRoll | None) -> bool:
    cued = _corrects(sentence)
    seconds = past.seconds_ago if past else float("inf")
    if not sentence.context.addressed:
        talk = Sense.QUESTION_MARK | Sense.STORY | Sense.IF | Sense.NUMBER | Sense.VERDICT
        reasons = (sentence.before(p, PADDING) for p in sentence.find(Sense.WORD))
        clear = cued and all(Sense.BECAUSE in p for p in reasons) and not sentence.has(talk)
        # « Pardon Chloé » and « attends Marc » only speak to them.
        telling = traits or sentence.has(_AMENDING | Sense.FOR | Sense.BE | Sense.WAS | Sense.NOT)
        # « Ouf, c'était facile » and « non, c'est Solène qui paye » are remarks.
        cues = sentence.select(Sense.REPAIR | Sense.CORRECTION)
        remark = all(Sense.WAS in cue for cue in cues) and not sentence.has(SIGNED)
        if remark or (Sense.RELATIVE in sentence and not sentence.has(_AMENDING | _NEW_ORDER)):
            return False
        if not (clear and telling and seconds <= _SECONDS_OVERHEARD):
            return False
    if any(mention.strength >= CLEAR or not mention.verb for mention in traits):
        return seconds <= _SECONDS_UNPROMPTED and _corrects_the_trait(sentence, past)
    if sentence.has(Sense.ROLL | Sense.SLASH) and Sense.CORRECTION not in sentence:
        return cued or sentence.has(Sense.ADDITION | Sense.REMOVE)
    if cued:
        return sentence.has(_AMENDING) or sentence.is_plain(but_for=2)
    changes = Sense.HELPS | Sense.HELPED_BY | Sense.BONUS | Sense.PENALTY | SIGNED
    terse = sentence.has(changes | Sense.SITUATION | Sense.SCORE | Sense.TIMES)
    return terse and not traits and seconds <= _SECONDS_UNPROMPTED and sentence.is_plain(but_for=3)


def _corrects_the_trait(sentence: Sentence, past: PastRoll | None) -> bool:
    """A sentence that names a trait is a new roll, unless it plainly takes the last one back."""
    if past is None or isinstance(past.request, RollDice):
        return False
    rolled = {trait for attempt in past.request.attempts for trait in attempt.check.traits}
    same = [piece for piece in sentence.find(Sense.TRAIT) if piece.value(Sense.TRAIT) in rolled]
    replaced = any(Sense.INSTEAD in sentence.before(piece, PADDING | Sense.OF) for piece in same)
    if any(piece.denied for piece in same) or (replaced and _corrects(sentence)):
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
    return (at_once or sentence.is_plain(but_for=1)) and (refused or not sentence.has(_NEW_ORDER))
