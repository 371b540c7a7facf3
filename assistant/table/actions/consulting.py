"""Rules questions: the house rules and the game's entries first, then the table's books."""

from typing import assert_never

from msgspec.structs import replace

from assistant.requests.rulebook import (
    AskRule,
    Consultation,
    ListBooks,
    ListHouseRules,
    ListRules,
    Search,
    Uncovered,
    Why,
)
from assistant.rulebook.answers import Rulebook
from assistant.rulebook.results import (
    Explanation,
    Finding,
    HouseRules,
    NotCovered,
    Passages,
    Topic,
)
from assistant.table.actions import books
from assistant.table.actions.explanations import explain
from assistant.table.model.outcomes import Consulted
from assistant.table.transaction import Transaction
from rules.answers.game_in_play import GameInPlay


def consult(tx: Transaction, request: Consultation) -> Consulted:
    character = tx.find(tx.player.character or "")
    sheet = tx.sheet(character.name if character and not character.npc else None)
    table = GameInPlay(tx.game, tx.shown.settings, sheet)
    if not isinstance(request, Why):
        rulebook = Rulebook(tx.table.setup.language, tx.table.setup.game, table)
        return Consulted(_find(tx, request, rulebook))
    entry = tx.entry(request.entry)
    if entry is None or entry.roll is None:
        return Consulted(Explanation())
    return Consulted(explain(entry.roll, table), secret=entry.body.secret)


def _find(
    tx: Transaction,
    request: AskRule | Uncovered | Search | ListRules | ListHouseRules | ListBooks,
    rulebook: Rulebook,
) -> Finding:
    house = HouseRules(tx.shown.settings.situations, tx.rulings)
    match request:
        case AskRule():
            answer = rulebook.answer(request)
            if answer and request.search and books.readable(tx):
                return replace(answer, topics=(*answer.topics, Topic(request.search)))
            return answer or NotCovered()
        case Uncovered():
            return _beyond_the_entries(tx, request, rulebook)
        case Search():
            return _beyond_the_entries(tx, Uncovered(search=request), rulebook)
        case ListRules(chapter):
            has_house_rules = bool(house.situations or house.rulings) and not chapter
            return replace(rulebook.contents(chapter), has_house_rules=has_house_rules)
        case ListHouseRules():
            return house
        case ListBooks():
            return books.shelf(tx)
    assert_never(request)


def _beyond_the_entries(tx: Transaction, request: Uncovered, rulebook: Rulebook) -> Finding:
    nearest = rulebook.topics(request.nearest)
    question = request.search if books.readable(tx) else None
    if question and (found := books.look_up(tx, question)):
        return Passages(found, nearest)
    has_entries = bool(rulebook.contents().topics)
    return NotCovered(nearest, request.other_game, has_entries, searched=question is not None)
