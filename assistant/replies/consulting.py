"""Handing a question about the rules to the rulebook, which is loaded only then."""

from assistant.replies.words import Worded, Words
from assistant.table.model.outcomes import Consulted


def consulted(readout: Consulted, words: Words) -> Worded:
    from assistant.replies import rulebook

    table = (readout.settings, readout.rulings, readout.sheet)
    return rulebook.consult(readout, rulebook.Desk(words.language, words.game, *table))
