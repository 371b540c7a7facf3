"""Mistakes that a well-formed game file can still hold, caught now rather than on a roll."""

import re

from assistant import limits
from assistant.game_files.errors import KeyPath, MistakeError
from rules.definition import Definition
from rules.dice import DiceError, parse
from rules.dice.bounds import bounds
from rules.game import Game
from rules.mechanics.grades import RESERVED_GRADES, is_unconditional


def check_playable(game: Game) -> None:
    rules = game.definition
    _check_dice(rules.test.dice, ("test", "dice"))
    if rules.initiative and rules.initiative.dice:
        _check_dice(rules.initiative.dice, ("initiative", "dice"))
    for dice in rules.attack.extra_dice.values() if rules.attack else ():
        _check_dice(dice, ("attack", "extra_dice"))
    if rules.attack and rules.attack.unarmed:
        _check_dice(rules.attack.unarmed, ("attack", "unarmed"))
    for key, situation in rules.situations.items():
        if situation.dice:
            _check_dice(situation.dice, ("situations", key, "dice"))
    if rules.improvement:
        _check_dice(rules.improvement.dice, ("improvement", "dice"))
    for dice in rules.recovery.potions.values():
        _check_dice(dice, ("recovery", "potions"))
    for bonus in rules.attack.bonuses if rules.attack else ():
        if not re.fullmatch(r"[+-]\d{1,3}", bonus):
            _check_dice(bonus.removeprefix("+"), ("attack", "bonuses"))
    _check_mechanic(game)
    if type(game) is Game:  # A shipped game's code may pick among grades that have no condition.
        _check_grades(rules)
    if rules.attack and not rules.gauges:
        raise MistakeError("lacks", ("attack",), lacking="[gauges]")
    for key, use in rules.uses.items():
        if not use.pool and (use.on_initiative or not rules.pools):
            raise MistakeError("lacks", ("uses", key), lacking="pool")


def _check_dice(notation: str, path: KeyPath) -> None:
    dice = parse(notation.lower().replace(" ", ""))
    mistake = MistakeError("bad_dice", path, written=notation[: limits.NAME_CHARACTERS])
    if dice is None or not 0 < sum(pool.count for pool in dice.pools) <= limits.DICE_PER_TEST:
        raise mistake
    if not all(2 <= pool.sides <= limits.SIDES_PER_TEST_DIE for pool in dice.pools):
        raise mistake
    try:
        lowest, highest = bounds(dice)
    except DiceError:
        raise mistake from None
    if max(-lowest, highest) > limits.SIDES_PER_DIE:
        raise mistake


def _check_mechanic(game: Game) -> None:
    test = game.definition.test
    try:
        faces = game.mechanic.dice.die_ways
    except DiceError:
        raise MistakeError("bad_dice", ("test", "dice"), written=test.dice) from None
    is_d100 = len(faces) == 100 and game.mechanic.dice.count == 1
    if test.advantage == "tens_die" and not (is_d100 and test.mechanic == "roll_under"):
        raise MistakeError("needs_d100", ("test", "advantage"))
    for key, use in game.definition.uses.items():
        if use.swaps_digits and not (is_d100 and test.reads_from_zero):
            raise MistakeError("needs_d100", ("uses", key, "swaps_digits"))
    if test.mechanic == "count_successes" and game.mechanic.dice.count != 1:
        raise MistakeError("one_die", ("test", "dice"))
    if test.success_from is not None and not min(faces) < test.success_from <= max(faces):
        span = {"low": min(faces) + 1, "high": max(faces)}
        raise MistakeError("out_of_range", ("test", "success_from"), **span)
    unread = ("success_from", "fewest_dice") if test.mechanic != "count_successes" else ()
    for key in (*unread, *(("difficulty",) if test.mechanic == "roll_under" else ())):
        if getattr(test, key):
            raise MistakeError("other_mechanic", ("test", key), mechanic=test.mechanic)


def _check_grades(rules: Definition) -> None:
    always: dict[bool, str] = {}
    for key, grade in rules.grades.items():
        if key in RESERVED_GRADES:
            raise MistakeError("reserved", ("grades", key))
        regraded_to = any(key in use.regrades.values() for use in rules.uses.values())
        if (other := always.get(grade.success)) and not regraded_to:
            raise MistakeError("never_given", ("grades", key), other=other)
        if is_unconditional(grade):
            always[grade.success] = key
    for key, situation in rules.situations.items():
        misplaced = "target" if rules.test.mechanic == "roll_under" else "needs"
        if getattr(situation, misplaced):
            path = ("situations", key, misplaced)
            raise MistakeError("other_mechanic", path, mechanic=rules.test.mechanic)
