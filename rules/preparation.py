"""From a check and a sheet to a test that is ready for its dice."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules import favours, spending
from rules.check import Check, Modifier
from rules.definition import Definition
from rules.mechanics.mechanic import Mechanic
from rules.rulings import Item, ItemEffect, PreparedTest, RefusedError
from rules.scores import score_of
from rules.sheet import Sheet
from rules.situations import Situation, clamp, itemise, refusal

SUBSTITUTE = "substitute"  # The situation of a trait that stands in for a skill.

Bearing = list[tuple[Item, Situation]]
"""The lines of a sum that bear on its test, each with its situation."""


def prepare(
    check: Check,
    sheet: Sheet,
    mechanic: Mechanic,
    situations: Mapping[str, Situation],
    options: Mapping[str, bool],
    *,
    opposed: bool,
) -> PreparedTest:
    game = mechanic.game
    _check_playable(check, mechanic, opposed=opposed)
    check = _completed(check, game)
    items = _items(check, sheet, situations, game)
    if check.is_total:
        check, items = _as_a_total(check, items, situations, mechanic)
    bearing = [
        (item, situations[item.situation])
        for item in items
        if item.situation in situations and item.effect is not ItemEffect.NONE
    ]
    _check_allowed(bearing, check, options)
    score = score_of(check, sheet, game)
    test = PreparedTest(
        check,
        score.value,
        items,
        mechanic.modifier(items),
        missing=score.missing,
        defaulted=score.defaulted,
        needed=next((it.needs for _, it in bearing if it.needs), None),
        opposed=opposed,
        advantage=_advantage(bearing, game.test.most_advantage),
        best_on_success=any(it.makes_critical for _, it in bearing),
        doomed=any(trait in it.fails for _, it in bearing for trait in check.traits),
    )
    test = replace(test, target=mechanic.target(test, _difficulty(check, bearing, game)))
    test = spending.with_use(test, sheet, mechanic)
    # An opponent or a margin to reach makes the dice matter, however sure the success.
    automatic = not opposed and check.margin is None and _is_certain(bearing, test.target)
    return replace(test, automatic=True) if automatic else test


def _check_playable(check: Check, mechanic: Mechanic, *, opposed: bool) -> None:
    """Refuse what this game's tests do not have."""
    if mechanic.rules.mechanic == "none":
        raise RefusedError("no_tests")
    if opposed and not mechanic.ranks:
        raise RefusedError("no_opposed_tests")
    foreign_figure = check.margin if mechanic.takes_target else check.target
    tests_a_gauge = len(check.traits) == 1 and check.traits[0] in mechanic.game.gauges
    if foreign_figure is not None or (check.loss and not tests_a_gauge):
        raise RefusedError("not_in_this_game")


def _completed(check: Check, game: Definition) -> Check:
    """With what the game takes for granted."""
    uses = (game.skills[trait].use for trait in check.traits if trait in game.skills)
    if check.favour and game.favours:
        check = replace(check, favour=favours.within_bounds(check.favour, game.favours))
    if game.attack and any(use in ("melee", "ranged") for use in uses):
        check = replace(check, attack=True)
    lone_aptitude = len(check.traits) == 1 and check.traits[0] in game.aptitudes
    if lone_aptitude and game.scores.ignores_multiplier:
        return replace(check, times=1)
    if lone_aptitude and check.times == 1 and check.score is None:
        return replace(check, times=game.scores.aptitude_times)
    return check


def _items(
    check: Check, sheet: Sheet, situations: Mapping[str, Situation], game: Definition
) -> tuple[Item, ...]:
    if check.instead_of and SUBSTITUTE in situations:
        check = replace(check, modifiers=(Modifier(SUBSTITUTE), *check.modifiers))
    items = itemise(check, sheet, situations)
    return (*items, *favours.items(check.favour, sheet, game)) if check.favour else items


def _as_a_total(
    check: Check, items: tuple[Item, ...], situations: Mapping[str, Situation], mechanic: Mechanic
) -> tuple[Check, tuple[Item, ...]]:
    """An unremarkable roll, with the score that makes up the total. The roller's own lines go."""
    if mechanic.rules.mechanic != "roll_over" or check.declared is None:
        return replace(check, is_total=False), items
    rolls = mechanic.dice.rolls
    middle = rolls[len(rolls) // 2]
    known = ((item, situations.get(item.situation, Situation())) for item in items)
    kept = tuple(item for item, it in known if it.target or it.bears_on == "attackers")
    return replace(check, declared=middle, score=check.declared - middle, times=1), kept


def _check_allowed(bearing: Bearing, check: Check, options: Mapping[str, bool]) -> None:
    for item, situation in bearing:
        if reason := refusal(situation, item.count, check.traits):
            raise RefusedError(reason, subject=item.situation, number=situation.most or 0)
        if situation.option and not options[situation.option]:
            raise RefusedError(f"without_{situation.option}", subject=item.situation)


def _difficulty(check: Check, bearing: Bearing, game: Definition) -> int | None:
    """A number that was said, else that of a word that was said, else the skill's own."""
    of_skills = (game.skills[trait].difficulty for trait in check.traits if trait in game.skills)
    given = (check.target, *(situation.target for _, situation in bearing), *of_skills)
    return next((number for number in given if number is not None), None)


def _advantage(bearing: Bearing, most: int) -> int:
    """Dice for and against cancel one for one. Where none stack, any of each cancel."""
    dice = [item.count * situation.advantage for item, situation in bearing]
    if most == 1:
        return any(count > 0 for count in dice) - any(count < 0 for count in dice)
    return clamp(sum(dice), most)


def _is_certain(bearing: Bearing, target: int | None) -> bool:
    bars = (it.certain_from for _, it in bearing if it.certain_from is not None)
    return target is not None and any(target >= bar for bar in bars)
