"""The names in a game file: those that it gives, and those by which it refers to things."""

import re
from collections.abc import Iterator
from typing import Any

import locales
from assistant import limits
from assistant.game_files.errors import KeyPath, MistakeError, unknown
from rules.definition import RawDefinition

# For each section of the rules, the sections of a vocabulary that name its entries.
NAMED_IN = {
    "aptitudes": ("traits",),
    "skills": ("traits",),
    "stats": ("stats",),
    "pools": ("gauges", "stats"),
    "gauges": ("gauges",),
    "situations": ("situations",),
    "uses": ("uses",),
    "grades": (),
    "damage_kinds": ("damage_kinds",),
}
_TRAITS = ("aptitudes", "skills", "pools", "gauges")
_SCORES = (*_TRAITS, "stats")
# For each key that refers to entries, the sections in which they are.
_REFERS_TO = {
    ("skills", "aptitude"): ("aptitudes",),
    ("skills", "resisted_by"): ("aptitudes",),
    ("pools", "aptitudes"): ("aptitudes",),
    ("gauges", "ceiling"): _SCORES,
    ("gauges", "marks"): ("gauges",),
    ("situations", "only"): _TRAITS,
    ("situations", "barred"): _TRAITS,
    ("situations", "spares"): _TRAITS,
    ("situations", "fails"): _TRAITS,
    ("situations", "stats"): ("stats",),
    ("situations", "needs"): ("grades",),
    ("situations", "option"): ("options",),
    ("uses", "pool"): ("pools",),
    ("uses", "regrades"): ("grades",),
    ("uses", "barred"): (*_TRAITS, "situations", "grades"),
    ("initiative", "adds"): _SCORES,
    ("initiative", "minus"): ("gauges",),
    ("initiative", "stated"): ("stats",),
    ("attack", "against"): ("stats",),
    ("attack", "armour"): ("stats",),
    ("attack", "highest_damage"): ("grades",),
    ("attack", "extra_dice"): ("grades",),
    ("attack", "impaling"): ("skills", "damage_kinds"),
    ("attack", "improvised"): ("skills",),
    ("attack", "several_shots"): ("situations",),
    ("attack", "bonus_from"): _SCORES,
    ("recovery", "pool"): ("pools",),
    ("recovery", "die"): ("stats",),
    ("recovery", "adds"): _SCORES,
    ("rests", "restores"): ("gauges", "pools"),
    ("rests", "eases"): ("gauges", "pools"),
    ("rests", "ends"): ("situations",),
    ("improvement", "barred"): ("skills",),
}
# These signs are the notation of a vocabulary, or part a skill from its field.
_PLAIN_NAME = re.compile(r"(?=.*[^\W\d_])[^()\[\]{}<>|:\x00-\x1f]+")


def checked_name(name: Any, path: KeyPath) -> str:
    if not isinstance(name, str):
        raise MistakeError("expected.text", path)
    if len(name) > limits.NAME_CHARACTERS or not _PLAIN_NAME.fullmatch(name):
        longest = limits.NAME_CHARACTERS
        raise MistakeError("bad_name", path, written=name[:longest], longest=longest)
    return name.strip()


def ids_by_name(document: RawDefinition, parent: str | None, *sections: str) -> dict[str, str]:
    """The entries of these sections, by id and by every name that the extended game gives them."""
    found: dict[str, str] = {}
    for section in sections:
        entries = document.get(section, {})
        for language in locales.LANGUAGES if parent else ():
            for worded in NAMED_IN.get(section, ()):
                for key, names in locales.terms(language, parent or "", worded).items():
                    plain = filter(_PLAIN_NAME.fullmatch, names)
                    found |= dict.fromkeys(plain, key) if key in entries else {}
        found |= {key: key for key in entries}
    return found


def id_of(name: str, known: dict[str, str]) -> str | None:
    alike = (key for each, key in known.items() if each.casefold() == name.casefold())
    return known.get(name) or next(alike, None)


def resolve_references(own: RawDefinition, whole: RawDefinition, parent: str | None) -> None:
    """Put ids in the place of the names to which `own` refers."""
    for (section, field), sections in _REFERS_TO.items():
        holders = [(path, it) for path, it in _entries(own, section) if field in it]
        known = ids_by_name(whole, parent, *sections) if holders else {}
        for path, entry in holders:
            entry[field] = _resolved(entry[field], known, (*path, field))


def _entries(document: RawDefinition, section: str) -> Iterator[tuple[KeyPath, RawDefinition]]:
    if section in (*NAMED_IN, "rests"):
        yield from (((section, key), entry) for key, entry in document.get(section, {}).items())
    elif section in document:
        yield (section,), document[section]


def _resolved(value: Any, known: dict[str, str], path: KeyPath) -> Any:
    if isinstance(value, list):
        return [_resolved(name, known, path) for name in value]
    if isinstance(value, dict):
        both_sides = path[-1] == "regrades"
        return {
            _resolved(name, known, path): _resolved(item, known, path) if both_sides else item
            for name, item in value.items()
        }
    if value == "":
        return value
    if (key := id_of(value, known)) is None:
        raise unknown("value", path, value, known)
    return key
