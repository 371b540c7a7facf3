"""From an outcome to its result: who may know it, what is asked next, and the buttons."""

from assistant.requests import Request
from assistant.table import backstage
from assistant.table.actions import buttons, offers, questions
from assistant.table.audience import announcement, audience_of
from assistant.table.model.campaign import Counted
from assistant.table.model.outcomes import Outcome
from assistant.table.model.result import Result
from assistant.table.transaction import Transaction


def result_of(tx: Transaction, request: Request, outcome: Outcome) -> Result:
    """Whoever is named in the open also comes on stage."""
    audience = audience_of(tx, request, outcome)
    if not audience.secret:
        backstage.bring_on_stage(tx, outcome)
    backstage.conceal_new_npcs(tx)
    question, asked = questions.following(tx, outcome)
    question = question and backstage.fit_to_ask(tx, question)
    choices = () if audience.recipient else tuple(buttons.offers(tx, outcome, question))
    return Result(
        outcome,
        tx.table.setup.language,
        tx.table.setup.game,
        audience,
        question,
        asked,
        choices,
        call=buttons.roll_call(tx, outcome),
        reminder=() if audience.secret else offers.reminder(tx, outcome),
        announcement=announcement(tx, outcome),
        prepared=backstage.newly_prepared(tx) if audience.hidden else (),
        displaced=tx.displaced,
        shows_through=not audience.secret
        and (not audience.hidden or isinstance(outcome, Counted))
        and backstage.shows_through(tx),
    )
