"""Rests, rolls to improve, and what became of the sheets when the game changed."""

from msgspec.structs import asdict

import locales
from assistant.messages import Kind
from assistant.replies.characters import state_line
from assistant.replies.words import Worded, Words, lines, quiet, strong
from assistant.table.model.events import Improved, Rested, SheetsSorted


def worded(event: Rested | Improved | SheetsSorted, words: Words) -> Worded:
    match event:
        case Rested():
            return _rested(event, words)
        case Improved():
            return _improved(event, words)
    return _sheets_sorted(event, words)


def _rested(event: Rested, words: Words) -> Worded:
    heading, advice = words(f"rest.{event.length}"), words.first([f"rest.{event.length}.advice"])
    states = (state_line(health, words) for health in event.healths)
    return Worded(Kind.UPDATE, lines([strong(heading), *states, quiet(advice)]), heading)


def _improved(event: Improved, words: Words) -> Worded:
    def told(words: Words) -> list[str]:
        return [
            words(
                "improve.gained" if it.after > it.before else "improve.unchanged",
                **asdict(it) | {"skill": words.term(it.skill)},
            )
            for it in event.rolls
        ]

    return Worded(Kind.UPDATE, lines(told(words)), "\n".join(told(words.spoken)))


def _sheets_sorted(event: SheetsSorted, words: Words) -> Worded:
    game = locales.name_of(words.language, event.earlier, "game", "name")
    carried = words("sheets.carried", who=words.listing(event.carried)) if event.carried else ""
    rows = [carried, words("sheets.stay", game=game) * event.others_stay]
    return Worded(Kind.UPDATE, lines(rows), " ".join(rows).strip())
