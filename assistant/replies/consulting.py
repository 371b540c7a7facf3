"""Handing a question about the rules to the rulebook, which is loaded only then."""

from assistant.replies.words import Worded, Words
from assistant.table.model.outcomes import Consulted
from assistant.table.rights import Seat


def consulted(readout: Consulted, words: Words, seat: Seat | None = None) -> Worded:
    """With a seat, the answer follows that table's settings and the asker's sheet."""
    from assistant.replies import rulebook

    desk = rulebook.Desk(words.language, words.game)
    if seat:
        table, character = seat.table, seat.find(seat.player.character or "")
        sheet = seat.sheet(character.name if character and not character.npc else None)
        desk = rulebook.Desk(words.language, words.game, table.settings, table.setup.rulings, sheet)
    return rulebook.consult(readout, desk)
