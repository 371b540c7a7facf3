"""The ways in which games throw dice and judge them. A game's file picks one, and its figures."""

from rules.definition import Definition
from rules.mechanics.count_successes import CountSuccesses
from rules.mechanics.mechanic import Mechanic
from rules.mechanics.roll_over import RollOver
from rules.mechanics.roll_under import RollUnder

_MECHANICS: dict[str, type[Mechanic]] = {
    "roll_under": RollUnder,
    "roll_over": RollOver,
    "count_successes": CountSuccesses,
    "none": RollOver,  # Never asked to judge: such a game refuses to prepare a test.
}


def mechanic_of(game: Definition) -> Mechanic:
    return _MECHANICS[game.test.mechanic](game)
