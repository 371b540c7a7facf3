"""The verdict of one side of a test, in words."""

from assistant.replies.text import Span, Style
from assistant.replies.words import Words, hides, number, signed
from assistant.table.model.events import Side
from rules.mechanics.grades import TOTAL

_RESULTS = {True: "success", False: "failure", None: "unknown"}
_STYLES = {True: Style.GOOD, False: Style.BAD, None: Style.STRONG}


def verdict_of(side: Side, words: Words) -> Span:
    ruling, prepared = side.verdict, side.prepared
    if ruling.success is None and words.rules.terms.takes_target:
        return Span(_undecided_total(side, words), Style.STRONG)
    result = f"verdict.{_RESULTS[ruling.success]}"
    keys = [f"{result}.{ruling.grade}", result]
    if hides(side.npc, words) or (ruling.success is False and not ruling.margin):
        keys = [f"{keys[0]}.bare", f"{result}.bare", *keys]
    if ruling.success is None and prepared.missing and prepared.needed:
        keys.insert(0, f"{result}.no_level")
    if ruling.success is None and ruling.critical:
        keys.insert(0, f"{result}.critical")
    if (ruling.least_score or 0) > words.rules.terms.faces[-1]:
        keys.insert(0, f"{keys[0]}.unlikely" if ruling.critical else f"{result}.unlikely")
    said = words.first(
        keys,
        grade=words(f"grade.{ruling.grade}"),
        needed=words(f"grade.{prepared.needed}"),
        margin=ruling.margin,
        least=max(0, ruling.least_score or 0),
    )
    if prepared.scale and ruling.success is not None and prepared.target is not None:
        said = words(f"scale.{prepared.scale}", verdict=said)
    return Span(said, _STYLES[ruling.success])


def _undecided_total(side: Side, words: Words) -> str:
    ruling, total = side.verdict, side.verdict.reading or 0
    if ruling.grade == TOTAL:
        return (
            words("verdict.count", count=total)
            if words.rules.terms.counts_successes
            else number(total)
        )
    if ruling.least_score is None or side.prepared.check.hidden_target:
        return words("verdict.unknown.total", total=number(total))
    return words("verdict.unknown", least=signed(ruling.least_score))
