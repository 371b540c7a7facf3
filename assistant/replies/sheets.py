"""Sheets in words. A non-player character's figures are never shown to the table."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.replies.characters import state_line
from assistant.replies.words import MINUS, Worded, Words, hides, lines, quiet, signed
from assistant.table.model.events import Wrote
from assistant.table.model.outcomes import ScoreShown, SheetShown
from rules.sheet import Morph, Sheet, Weapon, split_field

SPOKEN_SCORES = 3
SHOWN_NAMES = 12
SHOWN_OF_A_NOTE = 60  # Characters, when it has just been written.


def wrote(event: Wrote, words: Words) -> Worded:
    sheet, hidden = event.written, hides(event.npc, words)
    plain = _names(sheet, words) if hidden else entries_of(sheet, Sheet(), words)
    entries = plain if hidden else entries_of(sheet, event.before, words)
    unread = [re.sub(r"\s*[+−-]?\d\S*", "", part) if hidden else part for part in event.unread]
    remarks = [
        words(key, names=_few(map(words.term, names)))
        for key, names in (("sheet.kept", event.kept), ("sheet.dropped", event.dropped))
        if names
    ]
    if 0 < len(entries) <= SPOKEN_SCORES and not unread:
        key = "sheet.noted_npc" if event.npc else "sheet.noted"
        noted = words(key, who=event.who, scores=", ".join(plain))
        changed = words("sheet.changed", who=event.who, scores=", ".join(entries))
        return Worded(Kind.UPDATE, lines([noted if entries == plain else changed, *remarks]), noted)
    key = "sheet.wrote_npc" if event.npc else "sheet.wrote"
    if entries:
        counted = words(key, who=event.who, count=len(entries))
    else:
        counted = words(f"{key}_blank", who=event.who)
    speech = counted
    if unread:
        remarks.insert(0, words("sheet.unread", unread=_few(unread)))
        speech += " " + words.spoken("sheet.unread_count", count=len(unread))
    return Worded(Kind.UPDATE, lines([counted, quiet(", ".join(entries)), *remarks]), speech)


def entries_of(sheet: Sheet, before: Sheet, words: Words) -> list[str]:
    """Each value, after the one that it replaces."""
    entries = _scores(sheet, words, list(sheet.scores), before)
    replaced = {weapon.name.casefold(): weapon for weapon in before.weapons}
    for weapon in sheet.weapons:
        old = replaced.get(weapon.name.casefold())
        entries.append(_after(_weapon(old, words) if old else None, _weapon(weapon, words)))
    specialised = sheet.specialisations.items()
    entries += [f"{words.term(t)} ({name})" for t, name in specialised if t not in sheet.scores]
    for name, counter in sheet.counters.items():
        was = before.counters.get(name)
        amount = _after(words.grouped(was.value) if was else None, words.grouped(counter.value))
        entries.append(f"{words.name('counters', name)} {amount}")
    entries += _particulars(sheet, words)
    return [*entries, *_morph(sheet, words), *(_shortened(note) for note in sheet.notes)]


def _particulars(sheet: Sheet, words: Words) -> list[str]:
    resistances = (
        f"{words(f'resistance.{level}')} ({words.name('damage_kinds', kind)})"
        for kind, level in sheet.resistances.items()
    )
    return [*resistances, *(words("sheet.ticked", skill=words.term(it)) for it in sheet.ticked)]


def _shortened(note: str) -> str:
    return note if len(note) <= SHOWN_OF_A_NOTE else f"{note[:SHOWN_OF_A_NOTE]}…"


def _morph(sheet: Sheet, words: Words) -> list[str]:
    if sheet.morph is None:
        return []
    if sheet.morph == Morph(""):
        return [words("morph.none")]
    name = words.name("morphs", sheet.morph.name) or words("morph.nameless")
    return [words("morph.line", morph=name)]


def _after(old: str | None, new: str) -> str:
    return f"{old} → {new}" if old and old != new else new


def _names(sheet: Sheet, words: Words) -> list[str]:
    return [
        *map(words.term, sheet.scores | sheet.specialisations),
        *(weapon.name for weapon in sheet.weapons),
        *(words.name("counters", name) for name in sheet.counters),
        *(words("note.heading") for _ in sheet.notes[:1]),
        *(words("resistance.hidden") for _ in [*sheet.resistances][:1]),
    ]


def _few(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(listed[:SHOWN_NAMES]) + ("…" if listed[SHOWN_NAMES:] else "")


def sheet_shown(readout: SheetShown, words: Words) -> Worded:
    sheet, terms = readout.sheet, words.rules.terms
    aptitudes = [trait for trait in terms.aptitudes if trait in sheet.scores]
    stats = [t for t in terms.stats if t in sheet.scores and t not in (*terms.pools, *terms.gauges)]
    others = sheet.scores.keys() - {*terms.aptitudes, *terms.stats, *terms.pools, *terms.gauges}
    # Decomposed, « É » sorts with « E ».
    skills = sorted(others, key=lambda it: unicodedata.normalize("NFD", words.term(it).casefold()))
    groups = [_scores(sheet, words, traits) for traits in (aptitudes, skills, stats)]
    rows = [", ".join(group) for group in (*groups, _weapons(sheet, words))]
    counted = (it for it in sheet.counters.items() if not split_field(it[0])[1])  # Not magazines.
    rows.append(", ".join(entries_of(Sheet(counters=dict(counted)), Sheet(), words)))
    rows += [", ".join(_particulars(sheet, words)), *_morph(sheet, words), *sheet.notes]
    heading = state_line(readout.health, words)
    speech = heading.plain() + (". " + words.spoken("sheet.in_writing") if any(rows) else "")
    return Worded(Kind.INFO, lines([heading, *rows]), speech)


def score_shown(readout: ScoreShown, words: Words) -> Worded:
    key = "none" if readout.score is None else "defaulted" if readout.defaulted else "known"
    trait, aptitude = words.term(readout.trait), words.term(readout.defaulted or "")
    score = _figure(readout.trait, readout.score or 0, words)
    values = {"who": readout.who, "trait": trait, "score": score, "aptitude": aptitude}
    worded = words.worded(Kind.INFO, f"score.{key}", **values)
    return replace(worded, text=lines([worded.text, quiet(_thresholds(readout, words))]))


def _thresholds(readout: ScoreShown, words: Words) -> str:
    """Of the grades that need a share of the score: « réussite majeure 27 »."""
    game = words.rules
    if readout.score is None or readout.trait in game.terms.stats:
        return ""
    shares = ((key, it.score_divisor) for key, it in reversed(game.definition.grades.items()))
    return ", ".join(f"{words(f'grade.{key}')} {readout.score // by}" for key, by in shares if by)


def _scores(
    sheet: Sheet, words: Words, traits: list[str], before: Sheet | None = None
) -> list[str]:
    special = {trait: f" ({name})" for trait, name in sheet.specialisations.items()}
    old = {t: _figure(t, score, words) for t, score in (before.scores if before else {}).items()}
    figures = (_after(old.get(t), _figure(t, sheet.scores[t], words)) for t in traits)
    return [
        f"{words.term(t)}{special.get(t, '')} {it}" for t, it in zip(traits, figures, strict=True)
    ]


def _figure(trait: str, score: int, words: Words) -> str:
    """A bonus shows its sign."""
    if (stat := words.rules.definition.stats.get(trait)) and stat.die:
        return f"d{score}"
    is_a_bonus = words.rules.lowest_score(trait) < 0
    return f"{score:+}".replace("-", MINUS) if is_a_bonus else str(score)


def _weapons(sheet: Sheet, words: Words) -> list[str]:
    return [_weapon(weapon, words) for weapon in sheet.weapons]


def _weapon(weapon: Weapon, words: Words) -> str:
    return words(
        "sheet.piercing_weapon" if weapon.penetration else "sheet.weapon",
        name=weapon.name,
        skill=words.term(weapon.skill) if weapon.bonus is None else signed(weapon.bonus),
        damage=str(weapon.damage).replace("-", MINUS),
        penetration=weapon.penetration,
    )
