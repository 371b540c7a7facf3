"""The fight as channels keep it in view, and what its buttons do.

A button names the moment at which it was shown, so that two presses never pass two turns.
"""

from assistant.requests import Request
from assistant.requests.fights import ApplyOffers, DeclineOffers, NextTurn, OfferChoice
from assistant.table.actions.health import health_of
from assistant.table.model.outcomes import BoardButton, BoardShown, CastShown
from assistant.table.model.state import Table
from assistant.table.view import TableView
from rules.rulings import RefusedError

TOKEN_PREFIX = "board."
OFFERS_WITH_BUTTONS = 4


def show(view: TableView) -> BoardShown | None:
    """Only what the whole table may know. None, if there is no fight."""
    table = view.table
    if not table.fight.initiatives:
        return None
    fighters = tuple(health_of(view, table.characters[name]) for name in table.fight.initiatives)
    return BoardShown(CastShown(fighters, table.fight, table.public_offers), _buttons(table))


def request_behind(view: TableView, token: str) -> Request:
    for button in _buttons(view.table):
        if button.token == token:
            return button.request
    raise RefusedError("stale_button")


def _buttons(table: Table) -> tuple[BoardButton, ...]:
    fight = table.fight
    acting = table.characters[fight.acting].rank if fight.acting else 0
    moment = f"{fight.round}.{len(fight.done)}.{acting}"
    buttons = [BoardButton(f"{TOKEN_PREFIX}next.{moment}", NextTurn())]
    offers = dict.fromkeys((each.offer.batch, each.who) for each in table.public_offers)
    for batch, who in list(offers)[-OFFERS_WITH_BUTTONS:]:
        which, name = OfferChoice(batch, (who,)), f"{batch}.{table.characters[who].rank}"
        buttons.append(BoardButton(f"{TOKEN_PREFIX}apply.{name}", ApplyOffers(which)))
        buttons.append(BoardButton(f"{TOKEN_PREFIX}decline.{name}", DeclineOffers(which)))
    return tuple(buttons)
