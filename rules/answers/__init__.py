"""Rules questions worked out as figures, by the code that rules a roll."""

from importlib import import_module
from importlib.util import find_spec

from rules.answers.answers import Answers
from rules.answers.game_in_play import GameInPlay
from rules.game import Game


def answers_at(table: GameInPlay) -> Answers:
    """A game that has code of its own may have a module `answers`, with its `ANSWERS`."""
    module = f"{type(table.game).__module__}.answers"
    if type(table.game) is Game or find_spec(module) is None:
        return Answers(table)
    own: type[Answers] = import_module(module).ANSWERS
    return own(table)
