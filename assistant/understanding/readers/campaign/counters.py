"""Counters that move. Each is four slots: a figure, what it counts, which way, and whose."""

from collections.abc import Iterator

from assistant.requests import Choice, Question, Request, Slot, together
from assistant.requests.base import Who
from assistant.requests.campaign import Count, Give, RemoveCounter
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.holders import Roles, everyone, owner_of, roles_around
from assistant.understanding.readers.campaign.items import (
    change_of_hands,
    is_one_lot,
    none_left,
    who_carries,
)
from assistant.understanding.readers.campaign.moves import CounterMove, is_money, moves_in
from assistant.understanding.readers.campaign.things import (
    CLOCK,
    IT,
    MONEY,
    ROUNDS,
    Thing,
    is_tangible,
    known_things,
    meant_by,
)
from assistant.understanding.readers.campaign.ways import SIGNS, VERBS, way_of
from assistant.understanding.readers.campaign.wordings import all_said, figures, said, said_at
from assistant.understanding.readers.common.names import game_names
from assistant.understanding.readers.common.spans import overlap, piece_at, pieces_in
from assistant.understanding.templates import Found

_FRAMING = (
    *VERBS,
    *SIGNS,
    "points_of",
    "segments",
    "inventory",
    "each",
    "all_give",
    "mistake",
    "shares",
    "finds",
    "holds",
    "apiece",
    IT,
    "opens",
    "out_of",
    CLOCK,
)


def read_counters(sentence: Sentence) -> Iterator[Candidate]:
    if not (all_said(sentence) or known_things(sentence) or figures(sentence)):
        return
    yield from _removal(sentence)
    yield from none_left(sentence)
    changes, requests, cues = moves_in(sentence), list[Request](), list[str]()
    spans = [found.tokens for found in said(sentence, *_FRAMING)]
    spans += [name.tokens for name in game_names("fields", sentence)]
    for at, change in enumerate(changes):
        start = changes[at - 1].end if at else 0
        if at and owner_of(range(start), sentence):  # « Le pistolet du garde et un badge ».
            start = sentence.after(piece_at(start, sentence), DETERMINERS).tokens.stop
        stop = changes[at + 1].figure.tokens.start if changes[at + 1 :] else len(sentence.tokens)
        way, verb = _way(change, sentence)
        pivot = (
            verb.tokens.start if verb and verb.tokens.start >= start else change.figure.tokens.start
        )
        roles = roles_around(pivot, change.end, range(start, stop), sentence)
        if (request := _request(change, way, roles, sentence)) is None:
            return
        requests.append(request if change.total else _shared(request, change, sentence))
        spans += [it.tokens for it in (change.figure, change.thing, change.maximum) if it]
        spans += [change.total.tokens] if change.total else []
        cues += [f"counts {change.thing.kind}", f"way {way}", f"{way} {change.thing.kind}"]
        cues += cues_that_hold(
            one=change.figure.article,
            out_of=change.maximum,
            definite=change.figure.definite,
            tangible=is_tangible(change.thing, sentence),
            picked_up=said(sentence, "picks_up"),
        )
    if changes:
        cues += cues_that_hold(inventory=said(sentence, "inventory"))
        anchor = piece_at(changes[0].figure.tokens.start, sentence)
        asked = next((it for it in requests if isinstance(it, Question)), None)
        request = asked or who_carries(changes, requests, sentence) or together(requests)
        yield Candidate(Intent.COUNTER, request, anchor, pieces_in(sentence, *spans), cues)


def _removal(sentence: Sentence) -> Iterator[Candidate]:
    """« Supprime l'horloge Alerte », and « nouvelle horloge Alerte », which gives no figure."""
    things = [thing for thing in known_things(sentence) if thing.name]
    if not things or any(not figure.article for figure in figures(sentence)):
        return
    thing = things[0]
    for verb in said(sentence, "deletes", "opens")[:1]:
        if verb.name == "deletes" and figures(sentence) and not thing.of_the_table:
            return  # « Retire une flèche » takes one, and leaves the others.
        roles = roles_around(
            verb.tokens.start, verb.tokens.stop, range(len(sentence.tokens)), sentence
        )
        who = owner_of(thing.tokens, sentence) if thing.of_the_table else roles.others or (None,)
        request = (
            RemoveCounter(who, meant_by(thing, next(iter(who), None), sentence)[0])
            if verb.name == "deletes"
            else Count(who, thing.name, None)
        )
        used = pieces_in(
            sentence, verb.tokens, thing.tokens, *(it.tokens for it in said(sentence, CLOCK))
        )
        yield Candidate(Intent.COUNTER, request, used[0], used, [f"{verb.name} {thing.kind}"])


def _shared(request: Request, change: CounterMove, sentence: Sentence) -> Request:
    """A sum that is shared out loses nothing: the first named get what does not divide."""
    if not (isinstance(request, Count) and request.amount) or change.figure.article:
        return request
    is_loot = len(request.who) > 1 and is_one_lot(sentence) and is_money(change, sentence)
    if not (is_loot or said(sentence, "shares")):
        return request
    who = request.who if len(request.who) > 1 else everyone(sentence)
    each, left = divmod(abs(request.amount), len(who))
    sign = -1 if request.amount < 0 else 1
    shares = ((who[:left], each + 1), (who[left:], each))
    return together(
        [Count(some, request.name, sign * part, relative=True) for some, part in shares if some]
    )


def _way(change: CounterMove, sentence: Sentence) -> tuple[str, Found | None]:
    """In a trade, the money and the goods go opposite ways."""
    way, verb = way_of(range(change.figure.tokens.start, change.end), sentence)
    if way in ("buys", "sells"):
        way = "gains" if (way == "sells") == is_money(change, sentence) else "loses"
    elif way == "has" and verb and Sense.FOR in piece_at(verb.tokens.stop, sentence):
        way = "gains"  # « Les 20 po sont pour Nyx » does not say all that she has.
    return way, verb


def _request(change: CounterMove, way: str, roles: Roles, sentence: Sentence) -> Request | None:
    holders = roles.subject or (() if way == "gives" else roles.others)
    whose = next(iter(holders), None)
    if change.thing.kind == ROUNDS:
        return None  # They are their weapon's, and have a reader of their own.
    is_another = way in ("gains", "has") and not change.figure.definite
    names = meant_by(change.thing, whose, sentence)
    if is_another and change.thing.kind in (
        "held",
        "item",
    ):  # « Une clé en os » is not the other key.
        names = [change.thing.name]
    choices = tuple(Choice(name, _on(name, change, way, roles, sentence)) for name in names)
    if len(choices) > 1:
        return Question(Slot.CHOICE, choices=choices)
    return choices[0].request if choices else None


def _on(name: str, change: CounterMove, way: str, roles: Roles, sentence: Sentence) -> Request:
    amount, maximum = change.figure.value, change.maximum.value if change.maximum else None
    tables = (it for it in known_things(sentence) if it.kind == "table" and it.name != name)
    items = [it.thing.tokens for it in moves_in(sentence) if not it.thing.of_the_table]
    pots = [it.name for it in tables if not any(overlap(it.tokens, span) for span in items)]
    into_a_pot = change.thing.kind == "table" and said(sentence, MONEY, "pays", "gives")
    if into_a_pot and (purse := meant_by(Thing("", range(0), MONEY), None, sentence)):
        name, pots = purse[0], [name]
    if pots and way in ("gives", "pays", "gains", "unsaid") and _is_own_gift(roles):
        return together([Give(who, (), name, amount, pots[0]) for who in roles.subject or (None,)])
    if pots or change.thing.of_the_table:
        name, who = next(iter(pots), name), owner_of(change.thing.tokens, sentence)
        is_sized = way in ("has", "unsaid") or said(sentence, "opens")
        if is_sized and said_at(change.figure.tokens.stop, sentence, "segments"):
            exists = name in sentence.context.counters
            return Count(who, name, amount) if exists else Count(who, name, None, maximum=amount)
    elif change.figure.definite:
        return change_of_hands(change, name, way, roles, sentence)
    elif way == "takes" and roles.subject and not roles.others:  # « Nyx prend une corde ».
        return Count(roles.subject, name, amount, relative=True)
    elif way in ("gives", "pays", "takes"):
        return _transfer(name, amount, way, roles)
    else:
        who = roles.subject or roles.others or (None,)
    awarded = way == "unsaid" and roles.is_awarded and bool(who)
    if maximum or (way in ("has", "unsaid") and not awarded):
        return Count(who, name, amount, maximum=maximum)
    return Count(
        who, name, -amount if way in ("loses", "costs", "takes", "pays") else amount, relative=True
    )


def _is_own_gift(roles: Roles) -> bool:
    return bool(roles.subject) or not roles.from_outside


def _transfer(name: str, amount: int, way: str, roles: Roles) -> Request:
    """What someone outside the table gives or takes is counted on one side only."""
    gained = -amount if way == "takes" else amount
    if not _is_own_gift(roles):
        awards = way != "takes" or roles.others or not roles.is_awarded
        return Count(roles.others or (None,), name, gained if awards else amount, relative=True)
    subject: tuple[Who, ...] = roles.subject or (None,)
    subject = tuple(who for who in subject if who not in roles.others) or subject
    others = tuple(who for who in roles.others if who not in subject)
    if not others:
        receives = not roles.subject and roles.others  # « Donne-moi 200 crédits ».
        return Count(subject, name, gained if receives else -gained, relative=True)
    givers, receivers = (others, subject) if way == "takes" else (subject, others)
    return together([Give(who, receivers, name, amount) for who in givers])
