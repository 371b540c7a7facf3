"""One side of a test in words: what was tested, the verdict, and the sum that gave it."""

from assistant.replies.text import Span, Style
from assistant.replies.words import Words, number, signed
from assistant.table.model.outcomes import Side
from rules.check import BARE
from rules.games import GAMES
from rules.rulings import Effect, Item, PreparedTest

_RESULTS = {True: "success", False: "failure", None: "unknown"}
_STYLES = {True: Style.GOOD, False: Style.BAD, None: Style.STRONG}


def hides(npc: bool, words: Words) -> bool:
    return npc and not words.reveal


def character(who: str, words: Words) -> str:
    return who or words("test.opponent")


def tested(stakes: PreparedTest, words: Words) -> str:
    """« Perception », « Volonté × 3 », « Esprit + Épée »."""
    check = stakes.check
    label = " + ".join(map(words.term, check.traits)) or words("test.bare")
    lone_aptitude = len(check.traits) == 1 and check.traits[0] in GAMES[words.game].terms.aptitudes
    if check.times != 1 or (lone_aptitude and check.score is None):
        grouped = f"({label})" if len(check.traits) > 1 else label
        label = f"{grouped} × {check.times}"
    if check.halved:
        label = words("test.halved", test=label)
    if check.instead_of:
        label = words("test.instead", test=label, skill=words.term(check.instead_of))
    return label


def announced(who: str, stakes: PreparedTest, words: Words) -> str:
    """Aloud: « Nyx, Perception à moins 20 »."""
    key = "test.modified" if stakes.modifier else "test.plain"
    label = tested(stakes, words)
    return words(key, who=character(who, words), test=label, modifier=signed(stakes.modifier))


def item(line: Item, words: Words) -> str:
    if line.situation == BARE:
        name = ""
    elif line.situation.isidentifier():
        key = f"item.{line.situation}"
        name = words.first([key], count=line.count) or words.first([key])
        name = name or words.name("situations", line.situation)
    else:
        name = line.situation
    if line.effect is Effect.FULL:
        return f"{name} {signed(line.value)}".strip() if line.value else name
    return words(f"effect.{line.effect}", name=name or words("item.bare"), value=signed(line.value))


def terms(stakes: PreparedTest, words: Words, *, hidden: bool) -> list[str]:
    """The score, then each modifier, so that a mishearing shows at a glance."""
    listed = [item(line, words) for line in stakes.items]
    if stakes.modifier != sum(line.value for line in stakes.items):
        listed.append(words("sum.capped", value=signed(stakes.modifier)))
    if stakes.check.margin is not None:
        listed.append(words("sum.margin", margin=stakes.check.margin))
    if hidden or stakes.score is None:
        return listed
    if stakes.defaulted:
        as_it_stands = stakes.check.times == 1 and not stakes.check.halved
        key = "sum.defaulted" if as_it_stands else "sum.worked_from_default"
        return [words(key, aptitude=words.term(stakes.defaulted), score=stakes.score), *listed]
    says_it_all = not listed and stakes.score == stakes.target and not stakes.needed
    return listed if says_it_all else [words("sum.score", score=stakes.score), *listed]


def verdict(side: Side, words: Words) -> Span:
    ruling, stakes = side.verdict, side.stakes
    result = f"verdict.{_RESULTS[ruling.success]}"
    keys = [f"{result}.{ruling.grade}", result]
    if hides(side.npc, words) or (ruling.success is False and not ruling.margin):
        keys = [f"{keys[0]}.bare", f"{result}.bare", *keys]
    if ruling.success is None and stakes.missing and stakes.needed:
        keys.insert(0, f"{result}.no_level")
    if ruling.success is None and ruling.critical:
        keys.insert(0, f"{result}.critical")
    if (ruling.least_score or 0) > GAMES[words.game].terms.faces[-1]:
        keys.insert(0, f"{keys[0]}.unlikely" if ruling.critical else f"{result}.unlikely")
    said = words.first(
        keys,
        grade=words(f"grade.{ruling.grade}"),
        needed=words(f"grade.{stakes.needed}"),
        margin=ruling.margin,
        least=max(0, ruling.least_score or 0),
    )
    if stakes.scale and ruling.success is not None and stakes.target is not None:
        said = words(f"scale.{stakes.scale}", verdict=said)
    return Span(said, _STYLES[ruling.success])


def die(side: Side, words: Words) -> str:
    """« 🎲 33 ≤ 35 (55, −10, surpris −10) »."""
    stakes, ruling, hidden = side.stakes, side.verdict, hides(side.npc, words)
    if ruling.reading is None:
        shown = words.first(
            ["sum.automatic.bare"] * hidden + ["sum.automatic"], target=stakes.target
        )
    else:
        faces = dict.fromkeys(face(value) for value in (side.die or 0, ruling.reading))
        shown = "🎲 " + " → ".join(faces)
        if not hidden and stakes.target is not None:
            shown += _comparison(ruling.reading, stakes.target, words)
    notes = terms(stakes, words, hidden=hidden)
    if side.declared and ruling.reading is not None:
        notes.append(words("sum.declared"))
    return f"{shown} ({', '.join(notes)})" if notes else shown


def face(value: int) -> str:
    return f"{value:02}" if value >= 0 else number(value)


def spent(side: Side, words: Words) -> str:
    """What the roll cost, and what is left."""
    notes = []
    for pool, left in side.points_left.items():
        name = words.term(pool)
        what = words.name("uses", side.verdict.use) if side.verdict.use else words("pool.one_point")
        rest = points_left(left, side.npc, words)
        notes.append(f"{words('pool.spent', pool=name, what=what)} {rest}".strip())
    return " ".join(notes)


def points_left(left: int, npc: bool, words: Words) -> str:
    if hides(npc, words):
        return ""
    return words("pool.left", count=left) if left else words("pool.none_left")


def _comparison(reading: int, target: int, words: Words) -> str:
    order = "equal" if reading == target else "under" if reading < target else "over"
    return " " + words(f"sum.{order}", target=number(target))
