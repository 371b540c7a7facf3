"""The wording of a game that has none of its own: its entries as written, and a bare verdict."""

from collections.abc import Iterator, Sequence

from assistant.replies.rulebook.desk import Desk
from assistant.replies.rulebook.givens import Workings
from assistant.replies.words import signed
from assistant.table.model.outcomes import Side
from rules.rulings import Verdict

WORKINGS: Workings = {}


def figures(desk: Desk) -> dict[str, object]:
    return {key: signed(situation.value) for key, situation in desk.situations.items()}


def score_steps(side: Side, desk: Desk) -> Iterator[str]:
    return iter(())


def target_steps(side: Side, desk: Desk) -> Iterator[str]:
    if side.stakes.target is not None:
        yield desk.say("why.target", target=side.stakes.target)


def verdict_steps(side: Side, desk: Desk) -> Iterator[str]:
    if side.verdict.success is not None:
        yield desk.say("why.success" if side.verdict.success else "why.failure")


def contest_step(verdicts: Sequence[Verdict], best: int | None, who: str, desk: Desk) -> str:
    return desk.say("why.no_winner" if best is None else "why.winner", who=who)
