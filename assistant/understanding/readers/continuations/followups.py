"""What leans on the last roll: a retry, « pareil pour Kader », other odds."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Choice, NotUnderstood, Question, Request, Slot, Trouble
from assistant.requests.base import Who
from assistant.requests.rolls import Attack, Attempt, Odds, Roll, RollDice, Trial
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import Party, helpers_named, names_in, parties
from assistant.understanding.context import PastRoll
from assistant.understanding.lexicon.lexicon import SPECIALISATION
from assistant.understanding.lexicon.senses import DETAILS, ORDERING, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.readers.continuations.amendments import AMENDING, amended
from assistant.understanding.readers.fights.repeats import repeated
from assistant.understanding.readers.rolls.drafts import trial_of, with_checks
from assistant.understanding.readers.rolls.past import attempts_at
from assistant.understanding.readers.rolls.rollers import Tie, tie
from assistant.understanding.readers.rolls.traits import CLEAR, Mention, mentions
from rules.check import RETRIES, Check, Modifier

_ROLLS_IN_MIND = 4
_SECONDS_IN_MIND = 3600


def read_followups(sentence: Sentence) -> Iterator[Candidate]:
    yield from _same_again(sentence)
    yield from _retries(sentence)
    yield from _after_odds(sentence)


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
    # « Même jet que Solène » names the model, and not who rolls.
    models = [it for it in parties(sentence) if Sense.RELATIVE in sentence.before(it.first)]
    if models and Sense.SAME in sentence.before(models[0].first, Sense.RELATIVE):
        named = [party for party in named if party is not models[0]]
        past = sentence.context.last_roll(models[0].names[0])
    else:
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
    may_be_an_encore = sentence.is_plain() and Sense.CORRECTION not in sentence
    encore = sentence.find(Sense.ADDITION) if may_be_an_encore else []
    cues = sentence.affirmed(Sense.RETRY) or counted or encore
    # « Nouvel essai » is the cue, not a count.
    rest = sentence.of(p for p in sentence.pieces if p not in counted or p.numbers)
    if not cues or _nudges_a_player(cues[0], sentence):
        return
    past = _retried_roll(sentence)
    request = _retry(past, sentence, rest)
    if isinstance(request, Trial) and Sense.ODDS in sentence:
        yield Candidate(Intent.ODDS, Odds(request), cues[0], helpers_named(sentence))
    if isinstance(request, Trial) and past and _is_long_past(past, sentence):
        question = Question(Slot.INTENT, None, (Choice(Intent.RETRY, request),))
        request = question if sentence.context.addressed else None
    if request:
        yield Candidate(Intent.RETRY, request, cues[0], helpers_named(sentence))


def _nudges_a_player(cue: Piece, sentence: Sentence) -> bool:
    """« Relance Bastien »: its object is a person, and not a roll."""
    name = sentence.after(cue)
    players = {fold(role.player) for role in sentence.context.roster.cast if role.player}
    is_a_player = Sense.CHARACTER in name and fold(sentence.words(name)) in players
    return is_a_player and fold(name.value(Sense.CHARACTER)) not in players


def _retried_roll(sentence: Sentence) -> PastRoll | None:
    """The character's last roll or, in « Nyx retente son Infiltration », their last of that."""
    named = rollers_named(sentence)
    who = named[0].names[0] if named else None
    last = sentence.context.last_roll(who)
    roller = who or sentence.context.speaker
    for trait in traits_named(sentence) if roller else ():
        if sentence.before(trait.first, Sense.OF | Sense.ROLL).among(Sense.MY | Sense.THEIR):
            return next((past for past, _ in attempts_at(trait, [roller], sentence)), last)
    return last


def _is_long_past(past: PastRoll, sentence: Sentence) -> bool:
    """With no skill named, the speaker may have another roll in mind than ours."""
    if traits_named(sentence):
        return False
    latest = [it.entry for it in sentence.context.recent_rolls()[:_ROLLS_IN_MIND]]
    is_the_last = latest[:1] == [past.entry]
    return not is_the_last and (past.entry not in latest or past.seconds_ago > _SECONDS_IN_MIND)


def _retry(past: PastRoll | None, sentence: Sentence, rest: Sentence) -> Request | None:
    traits, named = traits_named(sentence), rollers_named(sentence)
    if past is None:
        if traits:
            return None
        # « Rebelote pour Solène », who has not rolled yet.
        is_named = named and named[0].names[0]
        return _for_others(sentence, [], named) if is_named else NotUnderstood(Trouble.NO_LAST_ROLL)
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
