"""Attacks: hit, missed or dodged; then the rolls, the damage and the rounds left."""

from collections.abc import Sequence

from assistant.messages import Kind
from assistant.plain_text import capitalised
from assistant.replies import costs, rolls, sums
from assistant.replies.dice import faces, notation
from assistant.replies.text import Span, Style, Text
from assistant.replies.verdicts import verdict_of
from assistant.replies.words import Worded, Words, hides, lines, quiet, signed, strong
from assistant.table.model.events import Ruled
from assistant.table.model.fights import AmmunitionShown, Blow, Loaded, Magazine
from rules.dice import Throw
from rules.rulings import winner

SPOKEN_ATTACKS = 3


def attacked(event: Ruled, words: Words) -> Worded:
    sides = event.sides
    rows = [rolls.side_line(side, words, terse=True) for side in sides]
    notes = [quiet(costs.spent(side, words)) for side in sides]
    text = lines(
        [_heading(event, words), *rows, *notes, *_damage(event, words), _left(event, words)]
    )
    facts: dict[str, object] = {
        "tests": [rolls.side_facts(side, words) for side in sides],
        "winner": _winner(event),
        "attacks": [_facts(event, target) for target in event.targets],
    }
    return Worded(Kind.OPPOSED, text, _heard(event, words.spoken), facts)


def several(events: Sequence[Ruled], words: Words) -> Worded:
    wordings = [attacked(event, words) for event in events]
    facts = dict(wordings[-1].facts)
    for field in ("tests", "attacks"):
        lists = [worded.facts[field] for worded in wordings]
        facts[field] = [item for each in lists if isinstance(each, list) for item in each]
    speech = "\n".join(worded.speech for worded in wordings)
    if len(events) > SPOKEN_ATTACKS:
        hits = sum(bool(event.struck) for event in events)
        speech = words.spoken("attack.tally", count=hits, total=len(events))
    return Worded(Kind.OPPOSED, lines(worded.text for worded in wordings), speech, facts)


def summary(event: Ruled, words: Words) -> Text:
    """On one line, for the history."""
    rows = [rolls.side_line(side, words, corrected=event.corrected) for side in event.sides]
    rows.append(Text.of(_result(event, words)))
    rows += [Text.of(_dealt(blow, words, named=len(event.blows) > 1)) for blow in event.blows]
    return Text.joined(words("list.next"), rows)


def _outcome(event: Ruled) -> str:
    if event.struck:
        return "hit"
    if event.blows:
        return "countered"
    if len(event.sides) > 1 and any(side.verdict.strength is None for side in event.sides):
        return "undecided"
    return {True: "dodged", False: "missed", None: "undecided"}[event.sides[0].verdict.success]


def _result(event: Ruled, words: Words) -> str:
    targets = [sums.character(name, words) for name in event.struck or event.targets]
    values = {"attacker": event.sides[0].who, "targets": words.listing(targets)}
    return words(f"attack.{_outcome(event)}", count=len(targets), **values)


def _heading(event: Ruled, words: Words) -> Text:
    result, outcome = _result(event, words), _outcome(event)
    if event.corrected:
        result = words("test.corrected", subject=result)
    if outcome not in ("hit", "missed"):
        return Text.of(strong(result), ".")
    style = Style.GOOD if outcome == "hit" else Style.BAD
    verdict = verdict_of(event.sides[0], words).words
    return Text.of(Span(words("test.heading", subject=result), style), verdict)


def _damage(event: Ruled, words: Words) -> list[str]:
    if not event.blows:
        target = next(filter(None, event.struck), "")
        return [words.first(["hit.no_weapon"], who=target)] if target else []
    if not event.struck:
        return [f"{_dealt(event.blows[0], words, named=True)}."]
    first, weapon = event.blows[0], capitalised(event.weapon) or words("hit.bare_hands")
    heading = words("test.heading", subject=weapon)
    achieved = [
        words("hit.achieved", situation=capitalised(words.name("situations", key)))
        for key in first.hit.achieved
    ]
    if len(event.blows) == 1:
        notes = [*_working(event, first, words), *_armour(event, first, words)]
        return [f"{heading}{_dealt(first, words)}{_bracketed(notes)}.", *achieved]
    points = words(f"amount.{first.hit.gauge}", count=first.hit.points)
    whole = words("offer.before_armour", amount=points) + _bracketed(_working(event, first, words))
    shares = [
        f"· {_dealt(blow, words, named=True)}{_bracketed(_armour(event, blow, words))}"
        for blow in event.blows
        if not hides(blow.npc, words)
    ]
    return [f"{heading}{whole}.", *shares, *achieved]


def _dealt(blow: Blow, words: Words, *, named: bool = False) -> str:
    hit = blow.hit
    if not hit.amount:
        dealt = words("hit.stopped" if hit.armour else "hit.harmless")
    elif hides(blow.npc, words) and hit.against_armour:
        dealt = words("offer.before_armour", amount=words(f"amount.{hit.gauge}", count=hit.points))
    else:
        dealt = words(f"amount.{hit.gauge}", count=hit.amount)
    return words("offer.for", amount=dealt, who=blow.who) if named else dealt


def _working(event: Ruled, blow: Blow, words: Words) -> list[str]:
    """A non-player character's weapon, and the strength behind their blow, stay hidden."""
    if hides(event.sides[0].npc, words):
        return []
    notes = [_thrown(blow.hit.throw)]
    for extra in blow.hit.extras:
        name = words.name("situations", extra.situation)
        added = _thrown(extra.throw)
        notes.append(f"{name} {added if added.startswith('−') else '+' + added}".strip())
    return notes + [words(f"hit.{it.situation}", value=signed(it.value)) for it in blow.hit.bonuses]


def _armour(event: Ruled, blow: Blow, words: Words) -> list[str]:
    """What it stopped would tell the armour of one, or the penetration of the other."""
    attacker = event.sides[0]
    ignores_armour = attacker.verdict.critical and not words.rules.definition.attack
    if ignores_armour and blow.hit.against_armour and not blow.hit.armour:
        return [words.first(["hit.no_armour"])]
    if not blow.hit.armour or hides(blow.npc, words):
        return []
    if hides(attacker.npc, words):
        return [words("hit.after_armour")] if blow.hit.amount else []
    return [words("hit.armour", value=signed(-blow.hit.armour))]


def _thrown(throw: Throw) -> str:
    return f"{notation(throw)} 🎲 {faces(throw)}" if throw.dice.terms else notation(throw)


def _bracketed(notes: list[str]) -> str:
    listed = ", ".join(filter(None, notes))
    return f" ({listed})" if listed else ""


def _left(event: Ruled, words: Words) -> Span:
    shown = event.magazine and not hides(event.sides[0].npc, words)
    return quiet(f"{rounds(event.magazine, words)}." if event.magazine and shown else "")


def _heard(event: Ruled, aloud: Words) -> str:
    said = _result(event, aloud)
    if event.sides[0].verdict.critical:
        said = aloud("attack.critical", result=said)
    if len(event.blows) == 1:
        return f"{said}, {_dealt(event.blows[0], aloud)}."
    if event.blows:
        hit = event.blows[0].hit
        points = aloud(f"amount.{hit.gauge}", count=hit.points)
        return f"{said}, {aloud('offer.before_armour', amount=points)}."
    return f"{said}. {aloud.first(['hit.no_weapon']) if event.struck else ''}"


def _winner(event: Ruled) -> str | None:
    if event.struck:
        return event.sides[0].who
    won = winner([side.verdict for side in event.sides[:2]]) if len(event.sides) > 1 else None
    return None if won is None else event.sides[won].who


def _facts(event: Ruled, target: str) -> dict[str, object]:
    """An object of `attacks`, as docs/json.md describes it."""
    hit = next((blow.hit for blow in event.blows if blow.who == target), None)
    return {
        "attacker": event.sides[0].who,
        "target": target,
        "hit": target in event.struck,
        "dice": None if event.damage is None else str(event.damage),
        "armour": hit.armour if hit else 0,
        "damage": hit.amount if hit else 0,
    }


def rounds(magazine: Magazine, words: Words) -> str:
    values = {"weapon": capitalised(magazine.weapon), "capacity": magazine.capacity}
    if not magazine.capacity:
        return words("ammunition.stock", weapon=values["weapon"], left=magazine.left)
    return words("ammunition.left", count=magazine.left, **values)


def loaded(event: Loaded, words: Words) -> Worded:
    magazine = event.magazine
    if hides(event.npc, words):
        return words.worded(Kind.UPDATE, "ammunition.noted", who=event.who, weapon=magazine.weapon)
    said = f"{event.who} · {rounds(magazine, words)}"
    changed = event.before not in (None, magazine.left)
    before = f" ({words('offer.instead', amount=event.before)})" if changed else ""
    return Worded(Kind.UPDATE, Text.of(said, before, "."), f"{rounds(magazine, words)}.")


def ammunition_shown(readout: AmmunitionShown, words: Words) -> Worded:
    if not readout.magazines:
        return words.worded(Kind.INFO, "ammunition.not_counted", who=readout.who)
    rows = [f"{rounds(magazine, words)}." for magazine in readout.magazines]
    return Worded(Kind.INFO, lines(f"{readout.who} · {row}" for row in rows), "\n".join(rows))
