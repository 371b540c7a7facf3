"""Sheets that were written while the table was on another game than theirs."""

from contextlib import suppress

from assistant.requests import Question, Slot
from assistant.requests.table import ChooseGame
from assistant.sheets.vocabulary import SheetVocabulary, vocabulary_of
from assistant.table.model.events import SheetsSorted, Wrote
from assistant.table.transaction import Transaction, check_score
from rules.games import SHIPPED
from rules.rulings import RefusedError
from rules.sheet import Sheet

_FEWEST_TELLING_TRAITS = 5


def question_after(tx: Transaction, wrote: Wrote) -> Question | None:
    """Whether to change to the game whose traits make up most of a sheet."""
    language, game, sheet = tx.table.setup.language, tx.table.setup.game, wrote.written
    if len(sheet.scores) < _FEWEST_TELLING_TRAITS or tx.game.terms.free_traits or wrote.npc:
        return None
    unlisted = _unlisted(sheet, vocabulary_of(language, game))
    if len(unlisted) < _FEWEST_TELLING_TRAITS or not _are_most_of(unlisted, sheet):
        return None
    known = {other: _known(unlisted, vocabulary_of(language, other)) for other in SHIPPED}
    best = max(known, key=lambda other: len(known[other]))
    return Question(Slot.CONFIRM, ChooseGame(best)) if _are_most_of([*known[best]], sheet) else None


def sort_sheets(tx: Transaction, earlier: str) -> SheetsSorted | None:
    """Once the game has changed: those that were meant for it follow, and the others stay."""
    setup = tx.table.setup
    lacking = [it for it in tx.table.characters.values() if setup.game not in it.sheets]
    carried, others_stay = [], False
    for character in filter(lambda it: it.sheet(earlier).scores, lacking):
        old, new = (vocabulary_of(setup.language, game) for game in (earlier, setup.game))
        sheet = character.sheet(earlier)
        known = _known(_unlisted(sheet, old), new)
        if is_meant := _are_most_of([*known], sheet):
            tx.write(character, _translated(tx, sheet, known, new))
        if character.backstage:
            continue
        if is_meant:
            carried.append(character.name)
        else:
            others_stay = True
    return SheetsSorted(earlier, tuple(carried), others_stay) if carried or others_stay else None


def _unlisted(sheet: Sheet, words: SheetVocabulary) -> list[str]:
    return [trait for trait in sheet.scores if not words.is_id(trait.partition(":")[0])]


def _known(names: list[str], words: SheetVocabulary) -> dict[str, str]:
    """The game's id for each name that it lists."""
    return {name: trait for name in names if (trait := words.trait(name)) and words.is_id(trait)}


def _are_most_of(traits: list[str], sheet: Sheet) -> bool:
    return 2 * len(traits) > len(sheet.scores)


def _translated(
    tx: Transaction, sheet: Sheet, known: dict[str, str], words: SheetVocabulary
) -> Sheet:
    """Only what the new game lists. Weapons were read by other rules, so they stay behind."""
    scores = {}
    for name, score in sheet.scores.items():
        if words.is_id(trait := known.get(name, name)):
            with suppress(RefusedError):
                check_score(tx, trait, score)
                scores[trait] = score
    counters = {words.counter(name) or name: it for name, it in sheet.counters.items()}
    return Sheet(scores, counters=counters, notes=sheet.notes)
