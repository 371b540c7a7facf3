"""Linking two tables, in words."""

import locales
from assistant.messages import Kind
from assistant.replies.text import Text
from assistant.replies.words import Worded, Words, number
from assistant.table.model.events import Linked
from assistant.table.model.outcomes import Conflict, InConflict

SHOWN_DIFFERENCES = 4


def linked(event: Linked, words: Words) -> Worded:
    seat = words("done.seat", who=event.game_master) if event.game_master else ""
    said = f"{words('done.link')} {seat}".strip()
    return Worded(Kind.UPDATE, Text.of(said), said)


def in_conflict(found: InConflict, words: Words) -> Worded:
    conflict = found.conflicts[0]
    keys = [f"conflict.{conflict.topic}", "conflict.other"]
    subject = words.first(keys, name=words.term(conflict.name))
    shown = [_difference(conflict, *each, words) for each in conflict.differences]
    more = ["…"] if len(shown) > SHOWN_DIFFERENCES else []
    details = ", ".join([*shown[:SHOWN_DIFFERENCES], *more])
    said = words("conflict.detailed" if shown else "conflict", subject=subject, details=details)
    if others := len(found.conflicts) - 1:
        said += " " + words("conflict.others", number=others)
    return Worded(Kind.QUESTION, Text.of(said), said)


def _difference(
    conflict: Conflict, what: str, ours: str | int, theirs: str | int, words: Words
) -> str:
    def shown(value: str | int) -> str:
        if isinstance(value, bool):
            return words("button.confirm" if value else "button.decline").lower()
        if conflict.topic == "game":
            return locales.name_of(words.language, str(value), "game", "name")
        return number(value) if isinstance(value, int) else value

    label = words.term(what) if conflict.topic == "character" else ""
    return words("conflict.values", what=label, ours=shown(ours), theirs=shown(theirs)).strip()
