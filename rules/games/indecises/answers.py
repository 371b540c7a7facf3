"""Les règles Indécises: the figures that its entries quote, and its answers worked out."""

from collections.abc import Iterator, Sequence

from rules.answers import sums
from rules.answers.answers import Answers
from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Figure, Line, Signed, line, situation_name
from rules.answers.question_values import QuestionValues, Worked, Working, Workings
from rules.check import BARE, Modifier
from rules.games import document_of
from rules.games.indecises import Indecises
from rules.rulings import Item, PreparedTest, Verdict
from rules.situations import weigh

_GAME = Indecises(document_of("indecises"))
_LOCATION_BONUS = _GAME.figures.location_situations["ambush"].value


def _grade(difficulty: str) -> Line:
    return line(f"grade.{_GAME.grade_needed[difficulty]}")


def _total(given: QuestionValues, table: GameInPlay) -> Worked | None:
    """All the modifiers added up, what they make of a die, and the grade to reach."""
    situations = table.situations
    keys = given.situations(situations)
    if sums.are_alternatives(keys, situations):
        return Worked(sums.side_by_side(keys, given.traits, table), situations=keys)
    items = [weigh(Modifier(key), situations[key], given.traits) for key in keys]
    items += (Item(BARE, value) for value in given.bare_modifiers())
    if not keys:
        return None
    total = sum(item.value for item in items)
    said = sums.added_up([sums.part(item, table) for item in items], total)
    if (roll := given.one("roll")) is not None:
        said = line("die.becomes", line=said, roll=roll, reading=roll + total)
    for step in _GAME.grade_needed.keys() & keys:
        said = line("difficulty.needs", line=said, grade=_grade(step))
    return Worked(said, situations=keys)


def _difficulty_named(given: QuestionValues, table: GameInPlay) -> Worked | None:
    return sums.named_by_value(given, table, _GAME.grade_needed)


def _levels(given: QuestionValues, table: GameInPlay) -> Worked | None:
    known = given.sheet.scores
    levels = given.every("score") or [known[trait] for trait in given.traits if trait in known]
    if len(levels) != 2 or max(levels) > _GAME.highest_level or given.facet == "destiny":
        return None
    return Worked(line("levels.sum", total=sum(levels), first=levels[0], second=levels[1]))


def _die_when(key: str) -> Working:
    def working(given: QuestionValues, table: GameInPlay) -> Worked | None:
        roll = given.one("roll")
        if roll is None:
            return None
        given.situations((key,))
        value = _LOCATION_BONUS if given.facet == "location" else table.situations[key].value
        said = line("die.modified", roll=roll, value=Signed(value), reading=roll + value)
        return Worked(said, situations=(key,))

    return working


def _several(given: QuestionValues, table: GameInPlay) -> Worked | None:
    """A rule about one situation gives its figure already, so only a sum is worth working."""
    count = len(given.situations(table.situations)) + len(given.bare_modifiers())
    return _total(given, table) if count > 1 and given.facet != "location" else None


def _point_blank(given: QuestionValues, table: GameInPlay) -> Worked | None:
    metres = given.one("metres")
    if metres is None or given.facet == "melee":
        return None
    given.situations(("point_blank",))
    key = "dodge.impossible" if metres <= _GAME.figures.point_blank_metres else "dodge.possible"
    return Worked(line(key, count=metres))


def _vitality(given: QuestionValues, table: GameInPlay) -> Worked | None:
    failed = given.one("retries")
    attempt = given.one("attempt") or (failed + 1 if failed else None)
    if not attempt:
        return None
    value = Signed(_GAME.figures.come_round_step * attempt)
    return Worked(line("vitality.attempt", value=value, count=attempt))


_WORKINGS: Workings = {
    "ind.difficulty": (_total, _difficulty_named),
    "ind.levels": (_levels,),
    "ind.prone": (_die_when("prone"), _several),
    "ind.surprise": (_die_when("ambush"), _several),
    "ind.point-blank": (_point_blank,),
    "ind.vitality": (_vitality,),
}


class IndecisesAnswers(Answers):
    workings = _WORKINGS

    def figures(self) -> dict[str, Figure]:
        return super().figures() | {
            "highest_level": _GAME.highest_level,
            "fumble": f"{_GAME.fumble:02}",
            "location_bonus": Signed(_LOCATION_BONUS),
            "point_blank_metres": _GAME.figures.point_blank_metres,
            "come_round_first": Signed(_GAME.figures.come_round_step),
            "come_round_second": Signed(2 * _GAME.figures.come_round_step),
            "grades_needed": tuple(
                line("difficulty.step", name=situation_name(key), grade=_grade(key))
                for key in _GAME.grade_needed
            ),
        }

    def target_steps(self, test: PreparedTest) -> Iterator[Line]:
        yield line("why.needed", grade=line(f"grade.{test.needed}"))
        if test.target is not None:
            yield line("why.target", target=test.target)

    def verdict_steps(self, test: PreparedTest, verdict: Verdict, hidden: bool) -> Iterator[Line]:
        if verdict.grade == "fumble":
            yield line("why.fumble", die=f"{_GAME.fumble:02}")
            return
        if test.modifier:
            yield line("why.reading", reading=verdict.reading)
        if test.scale:
            yield line("why.house_scale" if test.scale == "house" else "why.no_scale")
        if verdict.grade in _GAME.terms.scale_grades:
            key = "why.success" if verdict.success else "why.short"
            yield line(key, grade=line(f"grade.{verdict.grade}"))
        elif verdict.success is not None:
            yield line("why.failure")

    def contest_step(self, verdicts: Sequence[Verdict], best: int | None, who: Figure) -> Line:
        return line("why.tie" if best is None else "why.better", who=who)


ANSWERS = IndecisesAnswers
