"""From the text of a game file to its rules and its words."""

import re
import tomllib
import unicodedata
from typing import Any

from msgspec import Struct, inspect

import locales
from assistant import limits
from assistant.game_files import names
from assistant.game_files.errors import GameFileError, KeyPath, MistakeError, unknown
from assistant.game_files.playability import check_playable
from assistant.game_files.shapes import check_shape
from assistant.game_files.words import words_of
from rules.check import RETRIES
from rules.definition import FORMAT, Definition, RawDefinition, overlaid
from rules.game import Game
from rules.games import GAMES, SHIPPED, class_of, document_of

_BLANK_GAME: RawDefinition = {"situations": {RETRIES: {"counted": True}}}
_TOP_KEYS = ("name", "extends", *(key for key in Definition.__struct_fields__ if key != "options"))
# `Tir = "Agilité"` and `Brume = -2` stand for a table with this one key.
_SHORT_FOR = {"skills": "aptitude", "situations": "value"}
_KEPT_WHEN_EXTENDING = ("mechanic", "dice", "reads_from_zero")


class OwnGame(Struct, frozen=True):
    name: str
    extends: str | None
    rules: Game
    words: locales.OwnWords

    def register(self, game: str) -> None:
        locales.add_game(game, self.words)
        GAMES.add(game, self.rules, self.extends)


def read_game(source: str) -> OwnGame:
    """Raises `GameFileError`."""
    if len(source) > limits.GAME_FILE_CHARACTERS:
        raise GameFileError("game_file.too_long", longest=limits.GAME_FILE_CHARACTERS)
    source = unicodedata.normalize("NFKC", source)  # A no-break space is not a space to TOML.
    try:
        return _game(_parsed(source))
    except MistakeError as mistake:
        raise mistake.located_in(source) from None


def _parsed(source: str) -> RawDefinition:
    try:
        return tomllib.loads(source)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        lines = source.split("\n")
        said = re.search(r"at line (\d+)", str(error))
        number = int(said[1]) if said else len(source.rstrip().split("\n"))
        text = lines[number - 1].strip()[: limits.NAME_CHARACTERS]
        twice = re.match("Cannot (overwrite|declare)|Duplicate", str(error))
        key = "game_file.twice" if twice else "game_file.syntax"
        raise GameFileError(key, line=number, text=text) from None


def _game(document: RawDefinition) -> OwnGame:
    if isinstance(number := document.get("format"), int) and number > FORMAT:
        raise MistakeError("newer", ("format",))
    for key in document:
        if key not in _TOP_KEYS:
            raise unknown("key", (key,), key, _TOP_KEYS)
    _check_placing(document)
    if "name" not in document:
        raise GameFileError("game_file.nameless")
    name, parent = names.checked_name(document.pop("name"), ("name",)), _parent(document)
    base = document_of(parent) if parent else _BLANK_GAME
    wordings = _take_wordings(document, base, parent)
    whole = _laid_over(base, document)
    shared = {key: whole[key] for key in whole if key in Definition.__struct_fields__}
    check_shape(shared, inspect.type_info(Definition))
    _check_test(document, base, parent)
    names.resolve_references(document, whole, parent)
    rules = (class_of(parent) if parent else Game)(_laid_over(base, document))
    check_playable(rules)
    return OwnGame(name, parent, rules, words_of(name, parent, wordings, rules))


def _check_placing(document: RawDefinition) -> None:
    """In TOML, `skills = […]` written under `[test]` belongs to that section."""
    for section, entries in document.items():
        for key in entries.keys() & _TOP_KEYS if isinstance(entries, dict) else ():
            if not isinstance(entries[key], dict):
                raise MistakeError("misplaced", (section, key))


def _parent(document: RawDefinition) -> str | None:
    parent = document.pop("extends", None)
    if parent is not None and parent not in SHIPPED:
        raise unknown("value", ("extends",), str(parent), SHIPPED)
    return str(parent) if parent else None


def _check_test(document: RawDefinition, base: RawDefinition, parent: str | None) -> None:
    test = document.get("test", {})
    if parent is None and "mechanic" not in test:
        raise GameFileError("game_file.no_mechanic")
    if parent is None and "dice" not in test and test["mechanic"] != "none":
        raise MistakeError("lacks", ("test",), lacking="dice")
    for key in _KEPT_WHEN_EXTENDING if parent else ():
        if key in test and test[key] != base["test"].get(key):
            raise MistakeError("fixed", ("test", key))
    if parent and class_of(parent) is not Game and "grades" in document:
        raise MistakeError("fixed", ("grades",))


def _laid_over(base: RawDefinition, document: RawDefinition) -> RawDefinition:
    """The first grade that fits is given, so those that a file adds come first."""
    whole = overlaid(base, document)
    added = [key for key in document.get("grades", {}) if key not in base.get("grades", {})]
    return whole | {"grades": dict.fromkeys(added) | whole.get("grades", {})}


def _take_wordings(
    document: RawDefinition, base: RawDefinition, parent: str | None
) -> dict[str, dict[str, list[str]]]:
    """Leave each entry as a table of rules under its id, and return the words that it had."""
    wordings: dict[str, dict[str, list[str]]] = {}
    for section in document.keys() & names.NAMED_IN.keys():
        inherited, entries = names.ids_by_name(base, parent, section), {}
        for written, entry in _spelt_out(document[section], section).items():
            path = (section, written)
            known = names.id_of(names.checked_name(written, path), inherited)
            key = known or written.strip()
            shown = [entry.pop("name")] if "name" in entry else [] if known else [key]
            said = [*shown, *_listed(entry.pop("words", []), (*path, "words"))]
            wordings.setdefault(section, {})[key] = [names.checked_name(it, path) for it in said]
            sets_difficulty = section == "situations" and entry.keys() & {"target", "needs"}
            entries[key] = {"scale": "difficulty"} | entry if sets_difficulty else entry
        document[section] = entries
    return wordings


def _spelt_out(entries: Any, section: str) -> dict[str, RawDefinition]:
    if isinstance(entries, list):
        return {names.checked_name(name, (section,)): {} for name in entries}
    if not isinstance(entries, dict):
        raise MistakeError("expected.table", (section,))
    for key, entry in entries.items():
        if not isinstance(entry, dict) and section not in _SHORT_FOR:
            raise MistakeError("expected.table", (section, key))
    return {
        key: entry if isinstance(entry, dict) else {_SHORT_FOR[section]: entry}
        for key, entry in entries.items()
    }


def _listed(value: Any, path: KeyPath) -> list[Any]:
    if not isinstance(value, list):
        raise MistakeError("expected.list", path)
    return value
