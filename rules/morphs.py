"""Changing bodies. The ego keeps its own aptitudes and skills, and each morph adds to them."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.definition import Definition
from rules.rulings import RefusedError
from rules.scores import with_aptitude
from rules.sheet import Morph, Sheet


def in_full(said: Morph, game: Definition) -> Morph:
    """With the book's figures where none were given. A bonus that it lacks takes a free one."""
    book = game.morphs.get(said.name)
    if book is None:
        return said
    chosen = said.bonuses.keys() - book.bonuses.keys()
    return replace(
        said,
        bonuses=book.bonuses | said.bonuses,
        scores=book.scores | said.scores,
        maximum=said.maximum or book.maximum,
        choices=max(0, book.choices - len(chosen)),
        choice_bonus=book.choice_bonus,
    )


def as_worn(said: Morph, sheet: Sheet, game: Definition) -> Morph:
    """The morph of a sheet whose scores already count its bonuses, the free ones included."""
    morph = in_full(said, game)
    added = {key: bonus for key, bonus in morph.bonuses.items() if key in sheet.scores}
    scores = {key: sheet.scores[key] for key in game.resleeving.stats if key in sheet.scores}
    return replace(morph, added=added, scores=morph.scores | scores, choices=0)


def resleeved(sheet: Sheet, morph: Morph, game: Definition) -> Sheet:
    """Harm and lasting effects stay with the old body. So do its stats, if the new one has any."""
    rules = game.resleeving
    kept = {key: it for key, it in sheet.scores.items() if key not in rules.stats}
    gauges = {key: level for key, level in sheet.gauges.items() if key not in rules.gauges}
    stats = {key: sheet.scores[key] for key in rules.stats if key in sheet.scores}
    return replace(
        _with_bonuses(
            replace(sheet, scores=kept | morph.scores if morph.scores else sheet.scores),
            morph,
            game,
        ),
        gauges=gauges,
        effects=(),
        former_morph=replace(sheet.morph or Morph(""), scores=stats),
    )


def with_choices(sheet: Sheet, aptitudes: Iterable[str], game: Definition) -> Sheet:
    """Each free bonus goes to an aptitude that has none from this morph."""
    morph = sheet.morph
    for aptitude in aptitudes:
        if morph is None or not morph.choices:
            raise RefusedError("no_free_bonus")
        if aptitude not in open_to_choice(morph, game):
            raise RefusedError("bonus_taken", subject=aptitude)
        bonuses = morph.bonuses | {aptitude: morph.choice_bonus}
        morph = replace(morph, bonuses=bonuses, choices=morph.choices - 1)
    return _with_bonuses(sheet, morph, game) if morph else sheet


def open_to_choice(morph: Morph, game: Definition) -> list[str]:
    return [key for key in game.aptitudes if key not in morph.bonuses] if morph.choices else []


def _with_bonuses(sheet: Sheet, morph: Morph, game: Definition) -> Sheet:
    added = {}
    for aptitude in filter(sheet.scores.__contains__, game.aptitudes):
        own = sheet.scores[aptitude] - sheet.from_morph(aptitude)
        score = max(0, own + morph.bonuses.get(aptitude, 0))
        score = min(score, morph.maximum or game.scores.highest_aptitude or score)
        sheet = with_aptitude(sheet, aptitude, score, game)
        if score != own:
            added[aptitude] = score - own
    return replace(sheet, morph=replace(morph, added=added))
