"""Things that are named and not counted: picked up, handed over, lost."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Slot, together
from assistant.requests.base import Who
from assistant.requests.campaign import Count, Give
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import parties
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.lexicon.tokens import looks_plural
from assistant.understanding.readers.campaign.holders import Roles
from assistant.understanding.readers.campaign.moves import CounterMove, is_money
from assistant.understanding.readers.campaign.things import (
    belongings,
    is_tangible,
    known_things,
    meant_by,
)
from assistant.understanding.readers.campaign.wordings import figures, said
from assistant.understanding.readers.common.spans import pieces_in


def change_of_hands(
    move: CounterMove, name: str, way: str, roles: Roles, sentence: Sentence
) -> Request:
    """A particular thing is in one place: whoever had it loses it, if that was noted."""
    actor = next(iter(roles.subject), None)
    other = next((who for who in roles.others if who != actor), None)
    party = sentence.context.party
    is_for_all = other is None and Sense.YOU_ALL in sentence and party and actor not in party
    if way == "gives" and is_for_all:  # « Il vous tend la clé ».
        each = (
            change_of_hands(move, name, way, replace(roles, others=(it,)), sentence) for it in party
        )
        return Question(Slot.WHO, choices=tuple(map(Choice, party, each)))
    if way in ("loses", "pays", "costs") or (way == "gives" and other is None):
        loser = actor if roles.subject else other
        return Count((loser,), name, -_how_many(move, name, loser, sentence), relative=True)
    is_received = way == "gives" or (other and not roles.subject)
    giver, receiver = (actor, other) if is_received else (other, actor)
    if (way == "gives" or (other and not is_received)) and _is_a_weapon(name, giver, sentence):
        return Give(giver, (receiver,), name, 1)
    if other is None and said(sentence, "buys"):  # From a shop, and not from whoever has one.
        return Count((receiver,), name, 1, relative=True)
    if way != "gives" and other is None and name in belongings(receiver, sentence):
        return Count((receiver,), name, None)
    suspects = [giver] if roles.subject and other else [*party]
    holders = [who for who in suspects if name in belongings(who, sentence)]
    if len(holders) == 1 and holders[0] != receiver:
        return Give(holders[0], (receiver,), name, _how_many(move, name, holders[0], sentence))
    return Count((receiver,), name, 1, relative=True)


def _how_many(move: CounterMove, name: str, holder: Who, sentence: Sentence) -> int:
    """« Mes grenades » are all of them."""
    nouns = (sentence.tokens[at].word for at in move.thing.tokens[:1])
    is_plural = any(looks_plural(noun, sentence.lexicon.language) for noun in nouns)
    return max(1, sentence.context.sheet_of(holder).counted(name)) if is_plural else 1


def _is_a_weapon(name: str, owner: Who, sentence: Sentence) -> bool:
    weapons = sentence.context.sheet_of(owner).weapons
    is_counted = name in belongings(owner, sentence)
    return not is_counted and any(it.name.casefold().startswith(name.casefold()) for it in weapons)


def none_left(sentence: Sentence) -> Iterator[Candidate]:
    """« Nyx n'a plus de grenades »."""
    things = [thing for thing in known_things(sentence) if thing.kind == "held"]
    if not things or figures(sentence):
        return
    for found in said(sentence, "lacks")[:1]:
        named = next((party.names for party in parties(sentence)), ()) or (None,)
        name = meant_by(things[0], named[0], sentence)[0]
        used = pieces_in(sentence, found.tokens, things[0].tokens)
        if who := tuple(it for it in named if name in belongings(it, sentence)):
            yield Candidate(Intent.COUNTER, Count(who, name, 0), used[-1], used, ["none left"])


def is_one_lot(sentence: Sentence) -> bool:
    """What several find is found once, unless it is said to be for each."""
    return bool(said(sentence, "finds", "one_bill")) and not said(sentence, "each")


def who_carries(
    changes: list[CounterMove], requests: list[Request], sentence: Sentence
) -> Question | None:
    """« Vous trouvez une mallette » is one case, and not one each."""
    is_loot = is_one_lot(sentence)
    if not (is_loot or Sense.YOU_ALL in sentence) or said(sentence, "each", "loses"):
        return None
    goods = [
        request
        for change, request in zip(changes, requests, strict=True)
        if isinstance(request, Count) and len(request.who) > 1 and request.relative
        if is_tangible(change.thing, sentence) or (is_loot and change.thing.kind == "item")
        if not is_money(change, sentence)
        if change.figure.article or not said(sentence, "shares")
    ]
    if not goods:
        return None
    rest = [request for request in requests if request not in goods]
    choices = (
        Choice(who, together([*rest, *(replace(it, who=(who,)) for it in goods)]))
        for who in filter(None, goods[0].who)
    )
    return Question(Slot.WHO, choices=tuple(choices))
