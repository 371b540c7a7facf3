"""Rounds in a weapon: how many it holds, reloading, and how many are left."""

from collections.abc import Iterator

from assistant.requests import together
from assistant.requests.base import Who
from assistant.requests.fights import Reload, ShowAmmunition
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.things import known_things
from assistant.understanding.readers.campaign.ways import sign_of
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import overlap, pieces_of


def read_ammunition(sentence: Sentence) -> Iterator[Candidate]:
    phrases = said(sentence, "rounds_held", "capacity", "reloads", "rounds_asked")
    counted = [it.tokens for it in known_things(sentence) if it.kind == "held"]
    if not phrases or any(overlap(it.tokens, span) for it in phrases for span in counted):
        return  # Arrows that are counted on the sheet are no weapon's.
    owners = _owners(sentence)
    used, cues = pieces_of(phrases), cues_that_hold(armed=Sense.WEAPON in sentence)
    for found in said(sentence, "rounds_asked")[:1]:
        asking = ShowAmmunition(owners[0], _weapon(owners[0], sentence))
        yield Candidate(Intent.SHOW, asking, found.covered[0], used, ["rounds asked", *cues])
    # Without a weapon to hold them, rounds are counted like any other thing.
    is_armed = Sense.WEAPON in sentence or any(
        sentence.context.sheet_of(it).weapons for it in owners
    )
    held = said(sentence, "rounds_held") if is_armed else []
    stated = said(sentence, "capacity") or held or said(sentence, "reloads")
    for found in stated[:1]:
        rounds, is_capacity = next(iter(found.numbers), None), found.name == "capacity"
        sign = sign_of(found.tokens, sentence) if found.name == "rounds_held" else 0
        rounds = rounds and rounds * (sign or 1)
        loads = [
            Reload(it, _weapon(it, sentence), rounds, is_capacity, bool(sign)) for it in owners
        ]
        cues = [f"template {found.name}", *cues]
        yield Candidate(Intent.COUNTER, together(loads), found.covered[0], used, cues)


def _owners(sentence: Sentence) -> tuple[Who, ...]:
    """Those named, else the speaker, else the only one who has the weapon that is named."""
    context = sentence.context
    if (named := names_in(parties(sentence))) or context.speaker:
        return named or (None,)
    weapons = {name for piece in sentence.find(Sense.WEAPON) for name in piece.senses[Sense.WEAPON]}
    armed = [
        name
        for name, sheet in context.sheets.items()
        if any(weapon.name in weapons for weapon in sheet.weapons)
    ]
    return (armed[0],) if len(armed) == 1 else (None,)


def _weapon(owner: Who, sentence: Sentence) -> str | None:
    owned = [weapon.name for weapon in sentence.context.sheet_of(owner).weapons]
    named = [name for piece in sentence.find(Sense.WEAPON) for name in piece.senses[Sense.WEAPON]]
    return min(named, key=lambda name: name not in owned, default=None)
