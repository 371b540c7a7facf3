"""Plain dice in words: the total first, then the faces, then how the notation was taken."""

from collections.abc import Iterator
from itertools import islice

import locales
from assistant.messages import Kind
from assistant.plain_text import capitalised
from assistant.replies import sums
from assistant.replies.text import Text
from assistant.replies.words import MINUS, Worded, Words, lines, number, quiet, strong
from assistant.requests.rolls import RollDice
from assistant.table.model.events import Thrown
from rules.dice import Dice, Interval, Pool, Product, Throw
from rules.dice.notation import written
from rules.dice.throws import Die

SHOWN_FACES = 40
_ROLLS_IN_DETAIL = 12  # Past this many, only the totals are shown.
_NOTATION = str.maketrans({"-": MINUS, "*": "×"})
_WORKING = _NOTATION | str.maketrans("/", "÷")
_FATE_FACES = ("-", "0", "+")


def thrown(event: Thrown, words: Words) -> Worded:
    throws = iter(event.throws)
    rolls = [(roll, list(islice(throws, roll.times))) for roll in _rolls(event, words)]
    rows: list[Text | str] = []
    speech = []
    for roll, own in rolls:
        who = "" if rows else event.who
        heading = " · ".join(filter(None, (who, roll.label, _subject(roll, words))))
        results = ", ".join(_result(roll, throw, event, words) for throw in own)
        rows.append(Text.of(words("test.heading", subject=heading), strong(results)))
        if not roll.pick and len(event.more) < _ROLLS_IN_DETAIL:
            rows.append(_working(own, event, words))
        subject = ", ".join(filter(None, (roll.label, _subject(roll, words.spoken))))
        results = " ; ".join(_result(roll, throw, event, words.spoken) for throw in own)
        speech.append(words.spoken("dice.heard", subject=subject, total=results))
    said = conventions([roll.dice for roll, _ in rolls], words)
    each = [_facts(roll, own, event) for roll, own in rolls]
    facts: dict[str, object] = {"dice": each[0]} | ({"rolls": each} if len(each) > 1 else {})
    return Worded(Kind.DICE, lines([*rows, quiet(said)]), "\n".join(speech), facts)


def say(words: Words, key: str, /, **values: object) -> str:
    catalogue = locales.catalogue(words.language, "dice")
    return (catalogue.spoken if words.aloud else catalogue)(key, **values)


def notation(throw: Throw) -> str:
    return str(throw.dice).translate(_NOTATION)


def named(dice: Dice, words: Words) -> str:
    """The notation, or for the voice what it stands for."""
    if not words.aloud:
        return str(dice).translate(_NOTATION)
    return dice.written(lambda pool: _spoken(pool, words)).translate(_WORKING)


def counts_successes(dice: Dice) -> bool:
    return all(isinstance(term, Pool) and term.success for term in dice.terms)


def conventions(all_dice: list[Dice], words: Words) -> str:
    """What was done, wherever the same notation does something else in other bots."""
    notes = [note for dice in all_dice for pool in dice.pools for note in _handling(pool, words)]
    if any(map(_divides, all_dice)):
        notes.append(say(words, "rounded_down"))
    return capitalised(" · ".join(dict.fromkeys(notes)))


def _rolls(event: Thrown, words: Words) -> tuple[RollDice, ...]:
    request = event.request
    if isinstance(request, RollDice):
        return (request, *request.more)
    return (RollDice(event.throw.dice, words.name("moves", request.move)),)


def _subject(roll: RollDice, words: Words) -> str:
    subject = say(words, roll.pick) if roll.pick else named(roll.dice, words)
    if roll.goal:
        subject = say(words, "compared", dice=subject, goal=_span(roll.goal, words))
    return say(words, "repeated", dice=subject, times=roll.times) if roll.times > 1 else subject


def _result(roll: RollDice, throw: Throw, event: Thrown, words: Words) -> str:
    total = throw.total
    if roll.pick:
        return event.drawn_from[total - 1] if roll.pick == "player" else say(words, f"coin.{total}")
    result = number(total)
    if counts_successes(roll.dice):
        result = say(words, "successes", count=total, total=result)
    if roll.goal:
        return say(words, "met" if total in roll.goal else "missed", total=result)
    return result


def _working(throws: list[Throw], event: Thrown, words: Words) -> str:
    notes = [sums.item(item, words) for item in event.items]
    if event.declared:
        notes.append(words("sum.declared"))
    shown = [faces(throw) for throw in throws]
    if not notes and shown == [str(throw.total) for throw in throws]:
        return ""
    return f"🎲 {' · '.join(shown)}" + (f" ({', '.join(notes)})" if notes else "")


def _facts(roll: RollDice, throws: list[Throw], event: Thrown) -> dict[str, object]:
    """An object of `dice`, as docs/json.md describes it."""
    totals = [throw.total for throw in throws]
    facts: dict[str, object] = {
        "expression": written(throws[0].dice, roll.goal),
        "total": totals[0],
    }
    if roll.times > 1:
        facts["totals"] = totals
    if roll.goal:
        facts["success"] = totals[0] in roll.goal
    if roll.pick:
        choices = event.drawn_from if roll.pick == "player" else ("heads", "tails")
        facts["picked"] = choices[totals[0] - 1]
    return facts


def _spoken(pool: Pool, words: Words) -> str:
    dice = say(words, "fate", count=pool.count) if pool.fate else f"{pool.count}d{pool.sides}"
    details = list(_handling(pool, words))
    if pool.keep:
        details.append(say(words, "highest" if pool.keep > 0 else "lowest", count=abs(pool.keep)))
    return f"{dice}, {', '.join(details)}, " if details else dice


def _handling(pool: Pool, words: Words) -> Iterator[str]:
    if pool.reroll:
        key = "rerolled_again" if pool.reroll_again else "rerolled_once"
        yield say(words, key, faces=_span(pool.reroll, words))
    if pool.explode:
        key = "exploded_then_kept" if pool.keep else "exploded"
        yield say(words, key, faces=_span(pool.explode, words))
    if pool.success:
        yield say(words, "counted", faces=_span(pool.success, words))


def _divides(dice: Dice) -> bool:
    products = (term for term in dice.terms if isinstance(term, Product))
    return any(p.operator == "/" or _divides(p.left) or _divides(p.right) for p in products)


def _span(span: Interval, words: Words) -> str:
    if span.low == span.high:
        return number(span.low or 0)
    key = "at_most" if span.low is None else "at_least" if span.high is None else "between"
    return say(words, key, low=number(span.low or 0), high=number(span.high or 0))


def faces(throw: Throw) -> str:
    """« [7, 4] + 6 ». Dice that were not kept are in round brackets."""
    pools = (_pool_faces(pool, dice) for pool, dice in throw.by_pool)
    return throw.dice.written(lambda _: next(pools), " ").translate(_WORKING)


def _pool_faces(pool: Pool, dice: list[Die]) -> str:
    shown = [_die_faces(pool, die) for die in dice[:SHOWN_FACES]]
    listed = ", ".join(shown) + ("…" if len(dice) > SHOWN_FACES else "")
    return listed if listed.isdecimal() and not (pool.success or pool.fate) else f"[{listed}]"


def _die_faces(pool: Pool, die: Die) -> str:
    """« 1→4 » was rerolled, « 6+2 » exploded, and « 9✓ » is a success."""
    standing = (
        _FATE_FACES[face - 1] if pool.fate else f"{face}{'✓' * (face in (pool.success or ()))}"
        for face in die.faces
    )
    text = "".join(f"{face}→" for face in die.rerolled[:1]) + "+".join(standing)
    return text if die.kept else f"({text})"
