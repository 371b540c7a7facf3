"""Who is absent, who stands in for them, and the start and end of an evening."""

from collections.abc import Iterator

from assistant.requests import Request, together
from assistant.requests.base import Who
from assistant.requests.campaign import EndEvening, Lend, SetPresence, StartEvening
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.clause import clause_of
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.clauses.subjects import Person
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.wordings import said
from assistant.understanding.readers.common.spans import overlap, pieces_in
from assistant.understanding.templates import Found

_PHRASES = ("absent", "back", "lends", "borrows", "played_by", "for_tonight")


def read_attendance(sentence: Sentence) -> Iterator[Candidate]:
    for found in said(sentence, "evening_starts", "evening_ends")[:1]:
        request = StartEvening() if found.name == "evening_starts" else EndEvening()
        yield found.candidate(Intent.CAST, request)
    used = pieces_in(sentence, *(found.tokens for found in said(sentence, *_PHRASES)))
    back = said(sentence, "back")
    away = [
        it for it in said(sentence, "absent") if not any(overlap(it.tokens, b.tokens) for b in back)
    ]
    stated = (back or away)[:1]
    who = _subject(stated[0], sentence) if stated else ()
    if not _npcs(sentence).isdisjoint(who):
        return  # Its coming and going is the story's.
    requests: list[Request] = [SetPresence(who, present=bool(back))] if stated else []
    cues = [f"template {found.name}" for found in stated]
    loans = [] if back else said(sentence, "lends", "borrows", "played_by")
    for found in loans[:1]:
        if loan := _loan(found, who, sentence):
            requests = [loan]
            cues += [
                f"template {found.name}",
                *cues_that_hold(tonight=said(sentence, "for_tonight")),
            ]
    if requests:
        named = [it for it in used if Sense.CHARACTER not in it]
        yield Candidate(Intent.CAST, together(requests), (named or used)[0], used, cues)


def _npcs(sentence: Sentence) -> set[Who]:
    return {role.name for role in sentence.context.roster.cast if role.npc}


def _subject(found: Found, sentence: Sentence) -> tuple[Who, ...]:
    """Those named just before, else the speaker if they speak of themselves, else those after."""
    before = [party for party in parties(sentence) if party.last.tokens.stop <= found.tokens.stop]
    if before and clause_of(found.covered[0], sentence).subject.person is not Person.SPEAKER:
        return before[-1].names
    return (
        (None,) if sentence.has(Sense.I | Sense.ME) else names_in(parties(sentence)[:1]) or (None,)
    )


def _loan(found: Found, absent: tuple[Who, ...], sentence: Sentence) -> Lend | None:
    """Someone who takes another's character for good, or one that is nobody's, borrows nothing."""
    first, second = (next(iter(found.who(nth)), None) for nth in (0, 1))
    if not found.who(1):
        first, second = (
            (None, first) if found.name != "borrows" else (first, next(iter(absent), None))
        )
    lent, to = (second, first) if found.name == "borrows" else (first, second)
    stranger = found.text("name")
    if stranger:
        lent, to = next(iter(found.who()), None), stranger
    roles = {role.name: role for role in sentence.context.roster.cast}
    owner = roles.get(lent or sentence.context.speaker or "")
    if owner is None or owner.player is None or (to or sentence.context.speaker) == owner.name:
        return None
    if not _npcs(sentence).isdisjoint((lent, to)):
        return None
    is_a_loan = found.name == "lends" or to or absent or said(sentence, "for_tonight")
    return Lend(lent, to) if is_a_loan or owner.name in sentence.context.absent else None
