"""Les règles Indécises: roll a d100 high. Modifiers change the die, and a scale grades it."""

from bisect import bisect_right
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules.check import RETRIES, Check, Modifier
from rules.definition import RawDefinition
from rules.dice import Dice
from rules.game import Game
from rules.mechanics.grades import UNKNOWN
from rules.rulings import (
    Item,
    PlainMove,
    PreparedTest,
    RefusedError,
    Scale,
    Settings,
    Verdict,
    required,
)
from rules.sheet import Sheet
from rules.situations import Situation, itemise
from rules.terms import Terms

COME_ROUND = "come_round"  # The move, and the gauge that counts its attempts in a row.


class Figures(Struct, frozen=True):
    usual_difficulty: str
    point_blank_metres: int
    come_round_step: int
    location_situations: dict[str, Situation]
    house_thresholds: tuple[int, ...]
    house_step: int


class Indecises(Game):
    def __init__(self, document: RawDefinition) -> None:
        super().__init__(document)
        self.figures = self.section("figures", Figures)
        self.highest_level = self.definition.scores.highest or 0
        self.fumble = min(self.definition.test.always_fails, default=0)
        situations = self.definition.situations.items()
        self.grade_needed = {key: it.needs for key, it in situations if it.needs}

    @cached_property
    def terms(self) -> Terms:
        successes = [key for key, grade in self.definition.grades.items() if grade.success]
        return replace(
            super().terms,
            takes_target=False,
            plain_moves=("location",),
            scale_grades=tuple(reversed(successes)),
            scale_scores=range(2 * self.highest_level + 1),  # A caractéristique plus a compétence.
        )

    @cached_property
    def house_scale(self) -> Scale:
        thresholds, step = self.figures.house_thresholds, self.figures.house_step
        return {
            level: tuple(threshold - step * level for threshold in thresholds)
            for level in self.terms.scale_scores
        }

    def with_scale(self, settings: Settings, scale: Scale) -> Settings:
        return replace(settings, scale=scale, options=settings.options | {"house_scale": False})

    def prepared(
        self, check: Check, sheet: Sheet, settings: Settings, *, opposed: bool
    ) -> PreparedTest:
        self._check_level(check)
        test = super().prepared(check, sheet, settings, opposed=opposed)
        if "dodge" in check.traits and self._is_point_blank(test.items):
            raise RefusedError("no_dodging")
        needed = test.needed or self.grade_needed[self.figures.usual_difficulty]
        source, scale = self._scale(settings)
        position = self.terms.scale_grades.index(needed)
        target = scale[test.score][position] if test.score in scale else None
        return replace(test, target=target, needed=needed, scale=source)

    def move(
        self, move: str, check: Check, sheet: Sheet, settings: Settings
    ) -> PreparedTest | PlainMove:
        if move != COME_ROUND:
            return self._location(check)
        required(sheet, "destiny")
        if not sheet.points_left("destiny"):
            raise RefusedError("empty_pool", subject="destiny")
        attempt = sheet.gauge(COME_ROUND) + 1
        others = (modifier for modifier in check.modifiers if modifier.situation != RETRIES)
        modifiers = (Modifier(COME_ROUND, value=self.figures.come_round_step * attempt), *others)
        check = replace(check, traits=("vitality",), modifiers=modifiers)
        return replace(self.prepared(check, sheet, settings, opposed=False), move=move)

    def judge(self, prepared: PreparedTest, roll: int | None, settings: Settings) -> Verdict:
        assert roll is not None  # No test of this game is automatic.
        reading, grades = roll + prepared.modifier, self.terms.scale_grades
        if roll == self.fumble:
            return Verdict("fumble", False, reading, critical=True, strength=0)
        if prepared.score is None or prepared.target is None:
            return Verdict(UNKNOWN, None, reading)
        reached = bisect_right(self._scale(settings)[1][prepared.score], reading)
        grade = grades[reached - 1] if reached else "failure"
        critical = self.definition.grades[grade].critical
        return Verdict(grade, reading >= prepared.target, reading, critical, strength=reached)

    def outcomes(self, prepared: PreparedTest, settings: Settings) -> list[tuple[Verdict, int]]:
        ways = self.mechanic.dice.ways(prepared)
        return [(self.judge(prepared, roll, settings), count) for roll, count in ways.items()]

    def cost(self, prepared: PreparedTest, verdict: Verdict, sheet: Sheet) -> dict[str, int]:
        """Coming round, or taking any other test, ends a run of attempts."""
        cost = {"destiny": 1} if prepared.move else {}
        if prepared.move and not verdict.success:
            return cost | {COME_ROUND: 1}
        attempts = sheet.gauge(COME_ROUND)
        return cost | {COME_ROUND: -attempts} if attempts else cost

    def _check_level(self, check: Check) -> None:
        if len(check.traits) > 2 or check.times != 1 or check.halved or check.margin is not None:
            raise RefusedError("one_or_two_traits")
        highest = self.highest_level * (len(check.traits) or 2)
        if not 0 <= (check.score or 0) <= highest:
            raise RefusedError("level_too_high", number=highest)

    def _scale(self, settings: Settings) -> tuple[str | None, Scale]:
        if self.option("house_scale", settings):
            return "house", self.house_scale
        return (None if settings.scale else "none"), settings.scale

    def _is_point_blank(self, items: tuple[Item, ...]) -> bool:
        counts = {item.situation: item.count for item in items}
        near = "metres" in counts and counts["metres"] <= self.figures.point_blank_metres
        return (near or "point_blank" in counts) and "melee" not in counts

    def _location(self, check: Check) -> PlainMove:
        without_effect = dict.fromkeys(self.definition.situations, Situation(0))
        items = itemise(check, Sheet(), without_effect | self.figures.location_situations)
        return PlainMove(Dice.of(1, 10, sum(item.value for item in items)), items)
