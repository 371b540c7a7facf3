"""Plain dice in words: the total first, then the faces."""

from assistant.messages import Kind
from assistant.replies import sums
from assistant.replies.text import Text
from assistant.replies.words import MINUS, Worded, Words, lines, number, strong
from assistant.requests.rolls import RollDice
from assistant.table.model.outcomes import Thrown
from rules.dice import Pool, Throw
from rules.dice.throws import Die

SHOWN_FACES = 40
_SYMBOLS = str.maketrans({"-": MINUS, "*": "×", "/": "÷"})
_FATE_FACES = ("-", "0", "+")


def thrown(event: Thrown, words: Words) -> Worded:
    request, throw = event.request, event.throw
    label = request.label if isinstance(request, RollDice) else words.name("moves", request.move)
    notes = [sums.item(item, words) for item in event.items]
    if event.declared:
        notes.append(words("sum.declared"))
    heading = " · ".join(filter(None, (event.who, label, notation(throw))))
    working = faces(throw) + (f" ({', '.join(notes)})" if notes else "")
    text = lines(
        [
            Text.of(words("test.heading", subject=heading), strong(number(throw.total))),
            f"🎲 {working}" if working != str(throw.total) else "",
        ]
    )
    subject = ", ".join(filter(None, (label, notation(throw))))
    speech = words.spoken("dice.heard", subject=subject, total=number(throw.total))
    facts: dict[str, object] = {"dice": {"expression": str(throw.dice), "total": throw.total}}
    return Worded(Kind.DICE, text, speech, facts)


def notation(throw: Throw) -> str:
    return str(throw.dice).replace("-", MINUS).replace("*", "×")


def faces(throw: Throw) -> str:
    """« [7, 4] + 6 ». Dice that were not kept are in round brackets."""
    pools = (_pool_faces(pool, dice) for pool, dice in throw.by_pool)
    return throw.dice.written(lambda _: next(pools), " ").translate(_SYMBOLS)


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
