"""One side of a test in words: what was tested, and the sum that gave its verdict."""

from assistant.replies.words import MINUS, Words, hides, number, signed
from assistant.table.model.events import Side
from rules.check import BARE
from rules.mechanics.grades import TOTAL
from rules.rulings import Item, ItemEffect, PreparedTest
from rules.sheet import split_field
from rules.situations import Situation


def character(who: str, words: Words) -> str:
    return who or words("test.opponent")


def tested(prepared: PreparedTest, words: Words) -> str:
    """« Perception », « Volonté × 3 », « Esprit + Épée »."""
    check = prepared.check
    label = " + ".join(map(words.term, check.traits)) or words("test.bare")
    game = words.rules
    lone_aptitude = len(check.traits) == 1 and check.traits[0] in game.terms.aptitudes
    shows_times = game.definition.scores.shows_multiplier and lone_aptitude and check.score is None
    if check.times != 1 or shows_times:
        grouped = f"({label})" if len(check.traits) > 1 else label
        label = f"{grouped} × {check.times}"
    if check.halved:
        label = words("test.halved", test=label)
    if check.instead_of:
        label = words("test.instead", test=label, skill=words.term(check.instead_of))
    return label


def announced(who: str, prepared: PreparedTest, words: Words) -> str:
    """Aloud: « Nyx, Perception à moins 20 »."""
    key = "test.modified" if prepared.modifier else "test.plain"
    label = tested(prepared, words)
    said = words(key, who=character(who, words), test=label, modifier=signed(prepared.modifier))
    situations = words.rules.terms.situations
    with_dice = (it for it in prepared.items if situations.get(it.situation, Situation()).advantage)
    return ", ".join((said, *(item(line, words) for line in with_dice)))


def item(line: Item, words: Words) -> str:
    if line.situation == BARE:
        name = ""
    elif line.situation.isidentifier():
        key = f"item.{line.situation}"
        name = words.first([key], count=line.count) or words.first([key])
        name = name or _name_of_line(line.situation, words)
    else:
        name = line.situation
    if line.effect is ItemEffect.FULL:
        return f"{name} {signed(line.value)}".strip() if line.value else name
    return words(f"effect.{line.effect}", name=name or words("item.bare"), value=signed(line.value))


def _name_of_line(key: str, words: Words) -> str:
    is_use = key in words.rules.terms.uses
    return words.name("uses" if is_use else "situations", key)


def terms(prepared: PreparedTest, words: Words, *, hidden: bool) -> list[str]:
    """The score, then each modifier, so that a mishearing shows at a glance."""
    listed = [item(line, words) for line in prepared.items]
    if prepared.modifier != sum(line.value for line in prepared.items):
        listed.append(words("sum.capped", value=signed(prepared.modifier)))
    if prepared.check.margin is not None:
        listed.append(words("sum.margin", margin=prepared.check.margin))
    if hidden or prepared.score is None or prepared.check.is_total:
        return listed
    if words.rules.terms.takes_target:
        return [_bonus(prepared, words), *listed]
    if prepared.defaulted:
        skill = words.rules.definition.skills.get(split_field(prepared.check.traits[0])[0])
        scaled = skill is not None and skill.times != skill.divisor
        as_it_stands = prepared.check.times == 1 and not (prepared.check.halved or scaled)
        key = "sum.defaulted" if as_it_stands else "sum.worked_from_default"
        return [words(key, aptitude=words.term(prepared.defaulted), score=prepared.score), *listed]
    says_it_all = not listed and prepared.score == prepared.target and not prepared.needed
    return listed if says_it_all else [words("sum.score", score=prepared.score), *listed]


def _bonus(prepared: PreparedTest, words: Words) -> str:
    """« Discrétion +8 », or the aptitude that stands in for it."""
    name = words.term(prepared.defaulted) if prepared.defaulted else tested(prepared, words)
    score = prepared.score or 0
    return f"{name} {number(score) if words.rules.terms.counts_successes else signed(score)}"


def die(side: Side, words: Words) -> str:
    """« 🎲 33 ≤ 35 (55, −10, surpris −10) »."""
    prepared, ruling, hidden = side.prepared, side.verdict, hides(side.npc, words)
    if ruling.reading is None:
        keys = ["sum.automatic.bare", "sum.automatic"] if hidden else ["sum.automatic"]
        shown = words.first(keys, target=prepared.target)
    elif words.rules.terms.takes_target:
        shown = _added_up(side, words)
    else:
        roll = side.die or 0
        moved = f" → {face(ruling.reading, words)}" if ruling.reading != roll else ""
        shown = f"🎲 {_thrown(side, words)}{moved}"
        if not hidden and prepared.target is not None:
            shown += _comparison(ruling.reading, prepared.target, words)
    notes = terms(prepared, words, hidden=hidden)
    if words.rules.terms.takes_target and not (prepared.items or prepared.defaulted):
        notes = []  # The sum already shows the score.
    if side.declared and ruling.reading is not None:
        notes.append(words("sum.declared_total" if prepared.check.is_total else "sum.declared"))
    return f"{shown} ({', '.join(notes)})".lstrip() if notes else shown


def _added_up(side: Side, words: Words) -> str:
    """« 🎲 14 + 8 = 22 ≥ 17 ». The dice and their total together would give a hidden score away."""
    prepared, total = side.prepared, side.verdict.reading or 0
    if hides(side.npc, words) and not prepared.check.is_total:
        return "" if side.verdict.grade == TOTAL else f"🎲 {_thrown(side, words)}"
    shown, added = f"🎲 {_thrown(side, words)}", total - (side.die or 0)
    if prepared.check.is_total:
        shown = f"🎲 {number(total)}"
    elif words.rules.terms.counts_successes:
        shown = f"{shown} → {total}" if shown.endswith("]") else f"🎲 {total}"
    elif added:
        shown += f" {MINUS if added < 0 else '+'} {abs(added)} = {number(total)}"
    elif shown.endswith("]"):
        shown += f" = {number(total)}"
    if (
        prepared.target is None
        or prepared.score is None
        or hides(prepared.check.hidden_target, words)
    ):
        return shown
    reached = "sum.reached" if total >= prepared.target else "sum.missed"
    return f"{shown} {words(reached, target=number(prepared.target))}"


def _thrown(side: Side, words: Words) -> str:
    """« [14, (7)] »: the dice that do not count are in round brackets."""
    dice = words.rules.mechanic.dice
    faces = side.thrown[: dice.size(side.prepared)]
    check = side.prepared.check
    stood_for = side.declared and side.die == check.declared and not check.faces
    if stood_for or faces in ((), (side.die,)):
        return face(side.die or 0, words)
    kept, shown = list(dice.kept(side.prepared, faces)), []
    for value in faces:
        shown.append(face(value, words) if value in kept else f"({face(value, words)})")
        if value in kept:
            kept.remove(value)
    return f"[{', '.join(shown)}]"


def face(value: int, words: Words) -> str:
    """A d100 shows two digits."""
    is_percentile = len(words.rules.terms.faces) == 100
    return f"{value:02}" if is_percentile and value >= 0 else number(value)


def heard_roll(side: Side, aloud: Words) -> str:
    """The total, unless it holds a hidden score."""
    is_hidden = hides(side.npc, aloud) and not side.prepared.check.is_total
    holds_score = aloud.rules.terms.takes_target and is_hidden
    return face((side.die if holds_score else side.verdict.reading) or 0, aloud)


def _comparison(reading: int, target: int, words: Words) -> str:
    order = "equal" if reading == target else "under" if reading < target else "over"
    return " " + words(f"sum.{order}", target=number(target))
