"""Harm, for a game whose file says all of it: hit points, sanity, wounds by threshold."""

from math import ceil

from msgspec.structs import replace

from rules.definition import Definition
from rules.rulings import Harm, MissingScoreError
from rules.sheet import Sheet


def ceiling(game: Definition, sheet: Sheet, key: str) -> int | None:
    """The level at which a gauge puts a character out of action, if it is known."""
    gauge = game.gauges[key]
    score = sheet.scores.get(gauge.ceiling or key)
    return None if score is None else score * gauge.times


def suffer(game: Definition, sheet: Sheet, key: str, amount: int) -> Harm:
    """Marks come from one blow, never from the running total."""
    gauge, most = game.gauges[key], ceiling(game, sheet, key)
    if any(key == other.buffer for other in game.gauges.values()):
        return Harm(sheet.moved({key: max(0, amount - sheet.gauge(key))}))
    if absorbed := min(amount, sheet.gauge(gauge.buffer)):
        sheet, amount = sheet.moved({gauge.buffer: -absorbed}), amount - absorbed
    if most is None:
        if gauge.marks or gauge.counts_down:
            raise MissingScoreError(gauge.ceiling or key)
        return Harm(sheet.moved({key: amount}))
    taken = min(amount, max(0, most - sheet.gauge(key))) if gauge.counts_down else amount
    marks = {gauge.marks: amount // max(1, round(most / gauge.mark_divisor))} if gauge.marks else {}
    sheet = sheet.moved({key: taken} | marks)
    borne = {it.name for it in sheet.seen_effects if amount and key == next(iter(game.gauges))}
    at_risk = (name for name, it in game.situations.items() if it.tested_on_harm and name in borne)
    return Harm(sheet, (*after_blow(game, sheet, key, amount), *(f"{it}.tested" for it in at_risk)))


def left_at(sheet: Sheet, key: str, left: int) -> Sheet:
    """Of a gauge that counts down. More than its maximum, or with none yet, is a new maximum."""
    most = max(left, sheet.scores.get(key, 0))
    return replace(sheet, scores=sheet.scores | {key: most}).moved(
        {key: most - left - sheet.gauge(key)}
    )


def with_room(game: Definition, sheet: Sheet, key: str, gain: int) -> Sheet:
    """Sanity and luck can pass their starting figure, which rises without changing what is left."""
    rules = game.gauges.get(key) or game.pools.get(key)
    if not (rules and rules.grows_to and key in sheet.scores):
        return sheet
    rise = min(gain - sheet.gauge(key), rules.grows_to - sheet.scores[key])
    if rise <= 0:
        return sheet
    return replace(sheet, scores=sheet.scores | {key: sheet.scores[key] + rise}).moved({key: rise})


def after_blow(game: Definition, sheet: Sheet, key: str, amount: int) -> tuple[str, ...]:
    """What the rules call for, once `sheet` has taken that much."""
    gauge, most = game.gauges[key], ceiling(game, sheet, key)
    if most is None or not amount:
        return ()
    if sheet.gauge(key) >= most:
        return (f"{key}.down",)
    heavy = ceil(most / gauge.heavy_divisor) if gauge.heavy_divisor else gauge.heavy_from
    return (f"{key}.heavy",) if heavy and amount >= heavy else ()
