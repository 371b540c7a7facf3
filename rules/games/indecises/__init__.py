"""Les règles Indécises: roll a d100 high. Modifiers change the die, and a scale grades it."""

from bisect import bisect_right

from msgspec.structs import replace

from rules.check import RETRIES, Check, Modifier
from rules.dice import Dice, Pool
from rules.game import Game, PlainMove, Terms
from rules.games.indecises import figures
from rules.games.indecises.figures import GRADES
from rules.rulings import Item, PreparedTest, RefusedError, Scale, Settings, Verdict, required
from rules.sheet import Sheet
from rules.situations import Situation, itemise, with_house_values

COME_ROUND = "come_round"  # The move, and the gauge that counts its attempts in a row.


class Indecises(Game):
    terms = Terms(
        faces=range(1, 101),
        defences=("dodge",),
        situations=figures.SITUATIONS,
        free_traits=True,
        stats=("destiny",),
        pools=("destiny",),
        plain_moves=("location",),
        options=figures.OPTIONS,
        scale_grades=GRADES,
        scale_scores=figures.SCORES,
    )

    def highest_score(self, trait: str) -> int | None:
        return None if trait == "destiny" else figures.HIGHEST_LEVEL

    def with_scale(self, settings: Settings, scale: Scale) -> Settings:
        return replace(settings, scale=scale, options=settings.options | {"house_scale": False})

    def stakes(
        self, check: Check, sheet: Sheet, settings: Settings, *, opposed: bool
    ) -> PreparedTest:
        items = itemise(check, sheet, with_house_values(figures.SITUATIONS, settings.situations))
        if "dodge" in check.traits and _is_point_blank(items):
            raise RefusedError("no_dodging")
        said = (item.situation for item in items if item.situation in figures.GRADE_NEEDED)
        needed = figures.GRADE_NEEDED[next(said, figures.DEFAULT_DIFFICULTY)]
        missing = tuple(t for t in check.traits if check.score is None and t not in sheet.scores)
        level = None if missing else _level(check, sheet)
        source, scale = _scale(settings)
        return PreparedTest(
            check,
            level,
            items,
            modifier=sum(item.value for item in items),
            target=scale[level][GRADES.index(needed)] if level in scale else None,
            missing=missing,
            needed=needed,
            scale=source,
        )

    def move(
        self, move: str, check: Check, sheet: Sheet, settings: Settings
    ) -> PreparedTest | PlainMove:
        if move != COME_ROUND:
            return _location(check)
        required(sheet, "destiny")
        if not sheet.points_left("destiny"):
            raise RefusedError("empty_pool", subject="destiny")
        attempt = sheet.gauge(COME_ROUND) + 1
        others = (modifier for modifier in check.modifiers if modifier.situation != RETRIES)
        modifiers = (Modifier(COME_ROUND, value=figures.COME_ROUND_STEP * attempt), *others)
        check = replace(check, traits=("vitality",), modifiers=modifiers)
        return replace(self.stakes(check, sheet, settings, opposed=False), move=move)

    def judge(self, stakes: PreparedTest, die: int | None, settings: Settings) -> Verdict:
        assert die is not None  # No test of this game is automatic.
        reading = die + stakes.modifier
        if die == figures.FUMBLE:
            return Verdict("fumble", False, reading, critical=True, strength=0)
        if stakes.score is None or stakes.target is None:
            return Verdict("unknown", None, reading)
        reached = bisect_right(_scale(settings)[1][stakes.score], reading)
        grade = GRADES[reached - 1] if reached else "failure"
        success = reading >= stakes.target
        return Verdict(grade, success, reading, reached == len(GRADES), strength=reached)

    def cost(self, stakes: PreparedTest, verdict: Verdict, sheet: Sheet) -> dict[str, int]:
        """Coming round, or taking any other test, ends a run of attempts."""
        cost = {"destiny": 1} if stakes.move else {}
        if stakes.move and not verdict.success:
            return cost | {COME_ROUND: 1}
        attempts = sheet.gauge(COME_ROUND)
        return cost | {COME_ROUND: -attempts} if attempts else cost


def _level(check: Check, sheet: Sheet) -> int:
    if len(check.traits) > 2 or check.times != 1 or check.halved or check.margin is not None:
        raise RefusedError("one_or_two_traits")
    if check.score is None:
        return sum(sheet.scores[trait] for trait in check.traits)
    highest = figures.HIGHEST_LEVEL * (len(check.traits) or 2)
    if not 0 <= check.score <= highest:
        raise RefusedError("level_too_high", number=highest)
    return check.score


def _scale(settings: Settings) -> tuple[str | None, Scale]:
    if settings.options.get("house_scale"):
        return "house", figures.HOUSE_SCALE
    return (None if settings.scale else "none"), settings.scale


def _is_point_blank(items: tuple[Item, ...]) -> bool:
    counts = {item.situation: item.count for item in items}
    near = "metres" in counts and counts["metres"] <= figures.POINT_BLANK_METRES
    return (near or "point_blank" in counts) and "melee" not in counts


def _location(check: Check) -> PlainMove:
    without_effect = dict.fromkeys(figures.SITUATIONS, Situation(0))
    items = itemise(check, Sheet(), without_effect | figures.LOCATION_SITUATIONS)
    return PlainMove(Dice((Pool(1, 10),), sum(item.value for item in items)), items)
