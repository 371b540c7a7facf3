"""A test against a roll that was already made: « Perception contre le jet de Nyx »."""

from assistant.requests import NotUnderstood, Request, Trouble, together
from assistant.requests.base import Who
from assistant.requests.rolls import Attempt, Contest, Roll
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.context import PastRoll
from assistant.understanding.lexicon.senses import DETAILS, DETERMINERS, MODIFYING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.rolls.past import attempts_at, is_fresh, said
from assistant.understanding.readers.rolls.traits import Mention, mentions
from assistant.understanding.readers.rolls.trials import read_trial
from rules.check import Check

_A_ROLL = Sense.ROLL | Sense.DIE_WORD | Sense.HISTORY
_SINGLING_OUT = DETERMINERS | Sense.LAST | Sense.POSSESSIVE
_DESCRIBING = _A_ROLL | Sense.CHARACTER | Sense.TRAIT | Sense.TIMES


def against_earlier(sentence: Sentence) -> Request | None:
    """One opposed test for each who rolls now. The other side keeps its die and its modifiers."""
    cues = [it for it in sentence.select(Sense.VERSUS | Sense.OPPOSED) if not it.denied]
    if not cues or not sentence.words(cues[-1])[0].isalpha():
        return None
    described = _description(cues[-1], sentence)
    rest = sentence.of(it for it in sentence.pieces if it not in (*cues, *described))
    roll = read_trial(rest, mentions(rest))
    if not isinstance(roll, Roll):
        return None
    rollers = [attempt.who or sentence.context.speaker for attempt in roll.attempts]
    if described:
        found = _described_roll(described, rollers, sentence)
    else:
        found = _roll_just_made(rollers, sentence)
    if found is None:
        # « Contre le jet d'Esquive du garde » may also be one to roll now.
        only_a_roll = _points_at_a_roll(described, sentence) and not _trait_in(described, sentence)
        is_past = only_a_roll or (described and said(sentence, "made_earlier"))
        return NotUnderstood(Trouble.NO_LAST_ROLL) if is_past else None
    past, theirs = found
    other = Attempt(theirs.who, Check(theirs.check.traits, theirs.check.times))
    return together([Contest((each, other), earlier=past.entry) for each in roll.attempts])


def _description(cue: Piece, sentence: Sentence) -> list[Piece]:
    """What follows « contre ». In « il résiste avec VOL x3 », that is the new test instead."""
    if not any(mention.first.index < cue.index for mention in mentions(sentence)):
        return []
    following = list(sentence.rightward(cue))
    while following and not following[-1].among(_DESCRIBING):
        following.pop()
    return following


def _described_roll(
    described: list[Piece], rollers: list[Who], sentence: Sentence
) -> tuple[PastRoll, Attempt] | None:
    trait = _trait_in(described, sentence)
    named = names_in(party for party in parties(sentence) if party.last in described)
    pointed_at = said(sentence, "made_earlier") or _points_at_a_roll(described, sentence)
    restated = any_among(sentence.rightward(described[0]), DETAILS - {Sense.TIMES})
    if not (pointed_at or (trait and not restated)):
        return None
    if not named and any_among(described, Sense.WORD):
        return None  # It may be a stranger's.
    for past, attempt in attempts_at(trait, named, sentence):
        if attempt.who not in rollers:
            is_identified = pointed_at and (trait or named)
            is_open = is_fresh(past, sentence) and _is_unanswered(past, attempt)
            is_theirs = named or pointed_at or _faces(attempt.who, rollers, sentence)
            return (past, attempt) if is_identified or (is_open and is_theirs) else None
    return None


def _roll_just_made(rollers: list[Who], sentence: Sentence) -> tuple[PastRoll, Attempt] | None:
    """« Le garde résiste, VOL x3 », right after a roll from the other camp."""
    names_more = set(names_in(parties(sentence))) - {None, *rollers}
    figures = DETAILS - MODIFYING - {Sense.TIMES, Sense.DECLARED}
    if names_more or len(mentions(sentence)) != 1 or sentence.has(figures | Sense.WORD):
        return None
    past = sentence.context.table_roll()
    match past:
        case PastRoll(request=Roll(attempts=(attempt,))) if is_fresh(past, sentence):
            return (past, attempt) if _faces(attempt.who, rollers, sentence) else None
    return None


def _faces(other: Who, rollers: list[Who], sentence: Sentence) -> bool:
    """Whether they are of different camps: the players', and the GM's."""
    is_npc = sentence.context.is_npc
    return all(is_npc(who) != is_npc(other) for who in rollers if who)


def _trait_in(described: list[Piece], sentence: Sentence) -> Mention | None:
    return next((it for it in mentions(sentence) if it.first in described and not it.free), None)


def _points_at_a_roll(described: list[Piece], sentence: Sentence) -> bool:
    """« Son jet », « le résultat de Nyx », « face au jet », and not « un jet »."""
    nouns = (it for it in described if it.among(_A_ROLL))
    leads = (sentence.before(noun) for noun in nouns)
    return any(
        Sense.INDEFINITE not in it
        and (it.among(_SINGLING_OUT) or (Sense.VERSUS in it and len(it.tokens) > 1))
        for it in leads
    )


def _is_unanswered(past: PastRoll, attempt: Attempt) -> bool:
    """It was rolled on its own, though others may have rolled against it since."""
    trial = past.request
    if isinstance(trial, Contest):
        return trial.earlier is not None and attempt is trial.attempts[1]
    return isinstance(trial, Roll) and len(trial.attempts) == 1
