"""The vocabulary and the messages of a table's own game, from the names in its file."""

import locales
from assistant.game_files.names import NAMED_IN
from rules.check import RETRIES
from rules.game import Game
from rules.mechanics.grades import PLAIN_GRADES

Wordings = dict[str, dict[str, list[str]]]
"""By section of the file and by id: the name, if the file gives one, then the other words."""

_SENSES_OF_TOTALS = ("target", "target_word", "declared", "total", "score", "has_score")
_WORDED_IN_EVERY_LANGUAGE = (*PLAIN_GRADES, "critical", "fumble")


def words_of(name: str, parent: str | None, wordings: Wordings, rules: Game) -> locales.OwnWords:
    vocabulary: dict[str, dict[str, list[str] | str]] = {"game": {"name": [name]}}
    messages = {}
    if parent is None:
        vocabulary["situations"] = {RETRIES: locales.ANY_GAME}
    if parent is None and rules.terms.takes_target:
        vocabulary["senses"] = dict.fromkeys(_SENSES_OF_TOTALS, locales.ANY_GAME)
    if any(gauge.rolled for gauge in rules.definition.gauges.values()):
        vocabulary.setdefault("senses", {})["loss"] = locales.ANY_GAME
    for section, entries in wordings.items():
        for key, said in entries.items():
            for worded in _sections_naming(section, key, rules) if said else ():
                vocabulary.setdefault(worded, {})[key] = [*said]
            has_usual_name = said == [key] and key in _WORDED_IN_EVERY_LANGUAGE
            if section == "grades" and said and not has_usual_name:
                messages[f"grade.{key}"] = said[0]
            elif section in ("gauges", "pools") and said and said[0] == key:
                messages[f"amount.{key}"] = f"{{count}} {key}"
    return locales.OwnWords(parent or locales.ANY_GAME, vocabulary, messages)


def _sections_naming(section: str, key: str, rules: Game) -> tuple[str, ...]:
    if section not in ("pools", "gauges"):
        return NAMED_IN[section]
    entry = rules.definition.pools.get(key) or rules.definition.gauges[key]
    on_sheet = ("traits",) if entry.rolled else ("stats",) if key in rules.terms.stats else ()
    return ("gauges", *on_sheet)
