"""Worked answers about what raises or lowers a target."""

from math import ceil

from assistant.replies.rulebook.desk import Desk, Worked
from assistant.replies.rulebook.eclipse_phase.verdicts import score_of
from assistant.replies.rulebook.sums import bare_modifiers, named_by_value, worth
from assistant.replies.words import signed
from assistant.requests.rulebook import AskRule
from rules.check import RETRIES, Modifier
from rules.eclipse_phase import EclipsePhase, figures
from rules.eclipse_phase.stakes import situations_in_force
from rules.rulings import Effect
from rules.situations import weigh

_BORROWED = {"surprised", "ambush", "prone"}
_HALF = 50  # Per cent.


def difficulty(ask: AskRule, desk: Desk) -> Worked | None:
    situations = situations_in_force(desk.settings)
    scale = {key: situations[key] for key in EclipsePhase.terms.difficulties}
    return situation(ask, desk) or named_by_value(ask, desk, scale)


def situation(ask: AskRule, desk: Desk) -> Worked | None:
    found = worth(ask, desk, situations_in_force(desk.settings), figures.MODIFIER_CAP)
    if found is None:
        return None
    total, line = found
    source = "borrowed" if _BORROWED.intersection(ask.situations) else ""
    return Worked(_with_target(line, total, ask, desk), source, ask.situations)


def teamwork(ask: AskRule, desk: Desk) -> Worked | None:
    team = ask.first("team") or ask.first("crowd")
    helpers = sum(ask.every("helpers")) or (team - 1 if team else None)
    return _counted("helpers", helpers, ask, desk)


def retry(ask: AskRule, desk: Desk) -> Worked | None:
    attempt = max(ask.every("attempt"), default=0)
    # « Après le premier échec » gives the failures; « le deuxième essai » settles it.
    retries = attempt - 1 if attempt > 1 else ask.first("retries")
    if retries is None and attempt == 1:
        return Worked(desk.game_says("retries.none"))
    return _counted(RETRIES, retries, ask, desk)


def take_time(ask: AskRule, desk: Desk) -> Worked | None:
    usual, extra, spent = ask.first("usual"), ask.first("extra"), ask.first("spent")
    percent, times = ask.first("percent"), ask.first("times")
    if times:
        percent = 100 * (times - 1)
    elif percent is None and usual and (extra or spent):
        extra = extra or max(0, (spent or 0) - usual)
        if usual <= 1:
            return _counted("minutes", extra, ask, desk)
        percent = 100 * extra // usual
    if percent is not None:
        return _counted("extra_halves", percent // _HALF, ask, desk, percent=percent)
    score, value = score_of(ask, desk), situations_in_force(desk.settings)["minutes"].value
    if not (extra or spent) and score is not None and ask.facet == "automatic" and value > 0:
        count = max(1, ceil((figures.AUTOMATIC_TARGET - score) / value))
        enough = score + _value("minutes", count, desk) >= figures.AUTOMATIC_TARGET
        key = "minutes.automatic" if enough else "minutes.never"
        line = desk.game_says(key, count=count, score=score, target=figures.AUTOMATIC_TARGET)
        return Worked(line, situations=("minutes",))
    if ask.facet == "long" and not extra:
        return None
    return _counted("minutes", extra or spent, ask, desk)


def _counted(key: str, count: int | None, ask: AskRule, desk: Desk, **more: int) -> Worked | None:
    """What so many units are worth or, failing a count, how many give the modifier asked for."""
    say, situation = desk.game_says, situations_in_force(desk.settings)[key]
    if count is None:
        goal = abs(sum(bare_modifiers(ask)))
        if not situation.value or not abs(situation.value) < goal <= (situation.cap or goal):
            return None
        count = ceil(goal / abs(situation.value))
    item = weigh(Modifier(key, count), situation)
    each, total = signed(situation.value), signed(item.value)
    line = say(f"{key}.worked", count=count, each=each, total=total, attempt=count + 1, **more)
    if item.effect is Effect.CAPPED:
        line = say("worked.capped", line=line.removesuffix("."))
    return Worked(
        _with_target(line, item.value, ask, desk, time=situation.scale == "time"), "", (key,)
    )


def _value(key: str, count: int, desk: Desk) -> int:
    return weigh(Modifier(key, count), situations_in_force(desk.settings)[key]).value


def _with_target(line: str, total: int, ask: AskRule, desk: Desk, *, time: bool = False) -> str:
    score = score_of(ask, desk)
    if score is None or not total:
        return line
    sure = time and score + total >= figures.AUTOMATIC_TARGET
    key = "worked.automatic" if sure else "worked.target"
    return desk.game_says(key, line=line.removesuffix("."), score=score, target=score + total)
