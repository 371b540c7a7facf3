"""Handing a question about the rules to the rulebook, which is loaded only then."""

from assistant.replies.words import Worded, Words
from assistant.table.model.outcomes import Consulted
from assistant.table.rights import TableView


def consulted(readout: Consulted, words: Words, view: TableView | None = None) -> Worded:
    """With a seat, the answer follows that table's settings and the asker's sheet."""
    from assistant.replies import rulebook

    desk = rulebook.Desk(words.language, words.game)
    if view:
        table, character = view.table, view.find(view.player.character or "")
        sheet = view.sheet(character.name if character and not character.npc else None)
        desk = rulebook.Desk(words.language, words.game, table.settings, table.setup.rulings, sheet)
    return rulebook.consult(readout, desk)
