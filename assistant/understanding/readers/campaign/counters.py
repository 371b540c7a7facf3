"""Counters that move. Each is four slots: a figure, what it counts, which way, and whose."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Slot
from assistant.requests.base import Who
from assistant.requests.campaign import Count, Give, RemoveCounter
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.holders import Roles, everyone, owner_of, roles_around
from assistant.understanding.readers.campaign.things import (
    CLOCK,
    MONEY,
    ROUNDS,
    Thing,
    definition,
    known_things,
    meant_by,
    subject_before,
    thing_from,
)
from assistant.understanding.readers.campaign.ways import OF_MONEY, SIGNS, VERBS, way_of
from assistant.understanding.readers.campaign.wordings import (
    Figure,
    all_said,
    figures,
    game_names,
    piece_at,
    pieces_in,
    said,
    said_at,
)
from assistant.understanding.readers.fights.wordings import together
from assistant.understanding.templates import Found

_FRAMING = (
    *VERBS,
    *SIGNS,
    "points_of",
    "segments",
    "inventory",
    "each",
    "shares",
    "opens",
    "out_of",
    CLOCK,
)
_MOST_CHANGES = 8


class CounterMove(Struct):
    figure: Figure
    thing: Thing
    maximum: Figure | None = None
    has_its_thing: bool = True  # The thing is named right after the figure.
    total: Figure | None = None  # Of which the figure is each one's share.

    @property
    def end(self) -> int:
        ends = (it.tokens.stop for it in (self.figure, self.maximum) if it)
        return max(*ends, self.thing.tokens.stop * self.has_its_thing, 0)


def read_counters(sentence: Sentence) -> Iterator[Candidate]:
    if not (all_said(sentence) or known_things(sentence) or figures(sentence)):
        return
    yield from _removal(sentence)
    changes, requests, cues = _changes(sentence), list[Request](), list[str]()
    spans = [found.tokens for found in said(sentence, *_FRAMING)]
    spans += [name.tokens for name in game_names("fields", sentence)]
    for at, change in enumerate(changes):
        start = changes[at - 1].end if at else 0
        stop = changes[at + 1].figure.tokens.start if changes[at + 1 :] else len(sentence.tokens)
        way, verb = _way(change, sentence)
        pivot = (
            verb.tokens.start if verb and verb.tokens.start >= start else change.figure.tokens.start
        )
        roles = roles_around(pivot, change.end, range(start, stop), sentence)
        if (request := _request(change, way, roles, sentence)) is None:
            return
        requests.append(request if change.total else _shared(request, sentence))
        spans += [it.tokens for it in (change.figure, change.thing, change.maximum) if it]
        spans += [change.total.tokens] if change.total else []
        cues += [f"counts {change.thing.kind}", f"way {way}", f"{way} {change.thing.kind}"]
        cues += cues_that_hold(one=change.figure.article, out_of=change.maximum)
    if changes:
        cues += cues_that_hold(inventory=said(sentence, "inventory"))
        anchor = piece_at(changes[0].figure.tokens.start, sentence)
        asked = next((it for it in requests if isinstance(it, Question)), None)
        request = asked or together(requests)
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
            RemoveCounter(who, thing.name)
            if verb.name == "deletes"
            else Count(who, thing.name, None)
        )
        used = pieces_in(
            sentence, verb.tokens, thing.tokens, *(it.tokens for it in said(sentence, CLOCK))
        )
        yield Candidate(Intent.COUNTER, request, used[0], used, [f"{verb.name} {thing.kind}"])


def _changes(sentence: Sentence) -> list[CounterMove]:
    """The first figure that counts something, and those listed after it."""
    found = [change for change in _with_things(sentence) if change]
    numbered = [it for it in found if not it.figure.article or it.thing.kind == "game"]
    found = numbered or found
    first = next((change for change in found if change.has_its_thing), None)
    listed = found[found.index(first) if first else 0 :][:1]
    for change in found[found.index(listed[0]) + 1 :] if listed else ():
        if _is_listed_after(listed[-1], change, sentence) and len(listed) < _MOST_CHANGES:
            listed.append(
                change if change.has_its_thing else replace(change, thing=listed[-1].thing)
            )
    return [_with_its_share(listed[0], found, sentence)] if len(listed) == 1 else listed


def _with_its_share(
    change: CounterMove, found: list[CounterMove], sentence: Sentence
) -> CounterMove:
    """« 900 crédits, 300 chacun »."""
    for later in found[found.index(change) + 1 :]:
        if later.thing.name == change.thing.name and said_at(later.end, sentence, "each"):
            return replace(change, figure=later.figure, total=change.figure)
    return change


def _shared(request: Request, sentence: Sentence) -> Request:
    """A sum that is shared out loses nothing: the first named get what does not divide."""
    if not (isinstance(request, Count) and request.amount and said(sentence, "shares")):
        return request
    who = request.who if len(request.who) > 1 else everyone(sentence)
    each, left = divmod(abs(request.amount), len(who))
    sign = -1 if request.amount < 0 else 1
    shares = ((who[:left], each + 1), (who[left:], each))
    return together(
        [Count(some, request.name, sign * part, relative=True) for some, part in shares if some]
    )


def _is_listed_after(last: CounterMove, change: CounterMove, sentence: Sentence) -> bool:
    start = change.figure.tokens.start
    between = pieces_in(sentence, range(last.end, start))
    trade = said(sentence, "buys", "sells") and _is_money(last, sentence) != _is_money(
        change, sentence
    )
    joined = trade or any(piece.among(Sense.AND | Sense.PAUSE) for piece in between)
    for_another = any(Sense.CHARACTER in piece for piece in between)
    is_new = change.has_its_thing and change.thing.name != last.thing.name
    return bool(joined and (for_another or is_new))


def _with_things(sentence: Sentence) -> Iterator[CounterMove | None]:
    remaining = list(figures(sentence)) or _implied_one(sentence)
    while remaining:
        figure, maximum = remaining.pop(0), None
        link = said_at(figure.tokens.stop, sentence, "out_of")
        if link and remaining and remaining[0].tokens.start == link.tokens.stop:
            maximum = remaining.pop(0)
        if own := thing_from((maximum or figure).tokens.stop, sentence):
            names_a_clock = figure.article and own.of_the_table
            yield None if names_a_clock else CounterMove(figure, own, maximum)
        elif (
            not figure.article
            or said_at(figure.tokens.stop, sentence, "segments", "points_of")
            or piece_at(figure.tokens.stop, sentence).among(Sense.PAUSE)
        ):
            thing = _thing_elsewhere(figure, maximum, sentence)
            yield CounterMove(figure, thing, maximum, has_its_thing=False) if thing else None


def _implied_one(sentence: Sentence) -> list[Figure]:
    """« Raye la carte de mes affaires », « avance l'horloge »."""
    verbs = said(sentence, "gains", "loses", "gives", "takes")
    if verbs and any(thing.of_the_table for thing in known_things(sentence)):
        return [Figure(1, range(len(sentence.tokens) - 1, len(sentence.tokens)), article=True)]
    if verbs and (
        said(sentence, "inventory") or any(it.kind == "held" for it in known_things(sentence))
    ):
        end = verbs[0].tokens.stop
        end += piece_at(end, sentence).among(DETERMINERS)
        end += said_at(end, sentence, "last") is not None
        return [Figure(1, range(end - 1, end), article=True)]
    return []


def _thing_elsewhere(figure: Figure, maximum: Figure | None, sentence: Sentence) -> Thing | None:
    start = figure.tokens.start
    counted = piece_at(figure.tokens.stop, sentence)
    if counted.among(Sense.GAUGE | Sense.DIE) or Sense.GAUGE in piece_at(start, sentence):
        return None
    if things := known_things(sentence):
        return min(things, key=lambda it: (it.tokens.start > start, abs(it.tokens.start - start)))
    if said(sentence, *OF_MONEY) or (said(sentence, "thousands") and len(figure.tokens) > 1):
        return Thing("", range(0), MONEY)
    sign = said_at(start - 1, sentence, "plus", "minus")
    leads = [
        *(it for it in said(sentence, "gains", "loses", "has", "puts") if it.tokens.stop <= start),
        sign,
    ]
    lead = next((it.tokens.start for it in leads if it), start if maximum else None)
    return None if lead is None else subject_before(lead, sentence)


def _way(change: CounterMove, sentence: Sentence) -> tuple[str, Found | None]:
    """In a trade, the money and the goods go opposite ways."""
    way, verb = way_of(range(change.figure.tokens.start, change.end), sentence)
    if way in ("buys", "sells"):
        way = "gains" if (way == "sells") == _is_money(change, sentence) else "loses"
    return way, verb


def _is_money(change: CounterMove, sentence: Sentence) -> bool:
    rules = definition(sentence).counters.get(change.thing.name)
    return change.thing.kind == MONEY or bool(rules and rules.is_money)


def _request(change: CounterMove, way: str, roles: Roles, sentence: Sentence) -> Request | None:
    whose = (roles.subject or roles.others or (None,))[0]
    if change.thing.kind == ROUNDS:
        return None  # They are their weapon's, and have a reader of their own.
    names = meant_by(change.thing, whose, sentence)
    choices = tuple(Choice(name, _on(name, change, way, roles, sentence)) for name in names)
    if len(choices) > 1:
        return Question(Slot.CHOICE, choices=choices)
    return choices[0].request if choices else None


def _on(name: str, change: CounterMove, way: str, roles: Roles, sentence: Sentence) -> Request:
    amount, maximum = change.figure.value, change.maximum.value if change.maximum else None
    pots = [it.name for it in known_things(sentence) if it.kind == "table" and it.name != name]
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
    others = tuple(who for who in roles.others if who not in subject)
    if not others:
        receives = not roles.subject and roles.others  # « Donne-moi 200 crédits ».
        return Count(subject, name, gained if receives else -gained, relative=True)
    givers, receivers = (others, subject) if way == "takes" else (subject, others)
    return together([Give(who, receivers, name, amount) for who in givers])
