"""From a check and a sheet to a target."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.check import Check, Modifier
from rules.games.eclipse_phase import figures
from rules.games.eclipse_phase.skills import APTITUDES, LINKED_APTITUDE, NO_DEFAULT
from rules.rulings import Effect, Item, PreparedTest, RefusedError, Settings
from rules.sheet import Sheet, split_field
from rules.situations import Situation, clamp, itemise, with_house_values


def option(settings: Settings, name: str) -> bool:
    return settings.options.get(name, figures.OPTIONS[name])


def situations_in_force(settings: Settings) -> Mapping[str, Situation]:
    situations = with_house_values(figures.SITUATIONS, settings.situations)
    if not option(settings, "book"):
        return situations
    return {**situations, "helpers": replace(situations["helpers"], cap=figures.BOOK_TEAMWORK_CAP)}


def set_stakes(check: Check, sheet: Sheet, settings: Settings, *, opposed: bool) -> PreparedTest:
    items = _items(check, sheet, settings)
    modifier = clamp(sum(item.value for item in items), figures.MODIFIER_CAP)
    takes_time = any(_is_time(item) for item in items)
    if takes_time and not option(settings, "take_time"):
        raise RefusedError("no_taking_time")

    sources = () if check.score is not None else [_source(trait, sheet) for trait in check.traits]
    if missing := tuple(source for source in sources if source not in sheet.scores):
        return PreparedTest(check, None, items, modifier, missing=missing)
    score = ((check.score or 0) + sum(sheet.scores[source] for source in sources)) * check.times
    if check.halved:
        score //= 2
    target = score + modifier
    # An opponent or a margin to reach makes the die matter, however sure the success.
    needs_die = opposed or check.margin is not None
    return PreparedTest(
        check,
        score,
        items,
        modifier,
        target,
        defaulted=next((source for source in sources if source not in check.traits), None),
        automatic=takes_time and target >= figures.AUTOMATIC_TARGET and not needs_die,
    )


def _source(trait: str, sheet: Sheet) -> str:
    """The trait whose score is rolled: itself or, for an unknown skill, its aptitude."""
    if trait in sheet.scores:
        return trait
    skill, _ = split_field(trait)
    if skill in NO_DEFAULT:
        if any(aptitude in sheet.scores for aptitude in APTITUDES):
            raise RefusedError("complex_skill", subject=trait)
        return trait
    aptitude = LINKED_APTITUDE.get(skill, "")
    return aptitude if aptitude in sheet.scores else trait


def _items(check: Check, sheet: Sheet, settings: Settings) -> tuple[Item, ...]:
    if check.instead_of:
        check = replace(check, modifiers=(Modifier("substitute"), *check.modifiers))
    items = itemise(check, sheet, situations_in_force(settings))
    if check.use != "ignore_penalties":
        return items
    return tuple(replace(i, value=0, effect=Effect.IGNORED) if i.value < 0 else i for i in items)


def _is_time(item: Item) -> bool:
    situation = figures.SITUATIONS.get(item.situation)
    return situation is not None and situation.scale == "time"
