"""A game: its file, put to work. The rest of the program knows a game through this alone."""

from collections.abc import Mapping
from functools import cached_property
from typing import Self, TypeVar

from msgspec import convert
from msgspec.structs import replace

from rules import levels, spending
from rules.check import RETRIES, Check
from rules.combat import Combat, FileCombat
from rules.definition import Definition, RawDefinition, overlaid
from rules.mechanics import mechanic_of
from rules.mechanics.grades import AUTOMATIC
from rules.mechanics.mechanic import Mechanic
from rules.preparation import prepare
from rules.rulings import (
    ItemEffect,
    PlainMove,
    PreparedTest,
    RefusedError,
    Scale,
    Settings,
    Verdict,
)
from rules.sheet import Sheet
from rules.situations import Situation, refusal, with_house_values
from rules.terms import Terms, terms_of

Figures = TypeVar("Figures")


class Game:
    """Most games are their file alone. One that needs more than data can say is a subclass.

    Any method may raise `RefusedError` or `MissingScoreError`.
    """

    def __init__(self, document: RawDefinition) -> None:
        self.document = document
        shared = {key: document[key] for key in Definition.__struct_fields__ if key in document}
        self.definition = convert(shared, Definition)
        self._variants: dict[tuple[str, ...], Self] = {}

    @cached_property
    def mechanic(self) -> Mechanic:
        return mechanic_of(self.definition)

    @cached_property
    def terms(self) -> Terms:
        faces = self.mechanic.dice.rolls if self.has_tests else range(0)
        takes_target = self.has_tests and self.mechanic.takes_target
        several = self.mechanic.dice.is_several
        return terms_of(self.definition, faces, takes_target=takes_target, throws_several=several)

    @cached_property
    def combat(self) -> Combat | None:
        game = self.definition
        return FileCombat(game) if game.gauges or game.initiative else None

    @property
    def has_tests(self) -> bool:
        return self.definition.test.mechanic != "none"

    def section(self, name: str, shape: type[Figures]) -> Figures:
        """A part of the file that only this game's own code reads."""
        return convert(self.document[name], shape)

    def option(self, name: str, settings: Settings) -> bool:
        return settings.options.get(name, self.definition.options[name].default)

    def under(self, settings: Settings) -> Self:
        """The game as changed by the options that are on."""
        options = self.definition.options
        on = tuple(key for key, it in options.items() if it.changes and self.option(key, settings))
        if on and on not in self._variants:
            document = self.document
            for key in on:
                document = overlaid(document, options[key].changes)
            self._variants[on] = type(self)(document)
        return self._variants[on] if on else self

    def situations(self, settings: Settings) -> Mapping[str, Situation]:
        """Those in force at a table."""
        return with_house_values(self.under(settings).definition.situations, settings.situations)

    def prepared(
        self, check: Check, sheet: Sheet, settings: Settings, *, opposed: bool
    ) -> PreparedTest:
        """All that can be said of a test before its dice."""
        options = {key: self.option(key, settings) for key in self.definition.options}
        mechanic, situations = self.under(settings).mechanic, self.situations(settings)
        return prepare(check, sheet, mechanic, situations, options, opposed=opposed)

    def with_use(self, test: PreparedTest, sheet: Sheet, settings: Settings) -> PreparedTest:
        return spending.with_use(test, sheet, self.under(settings).mechanic)

    def judge(self, prepared: PreparedTest, roll: int | None, settings: Settings) -> Verdict:
        """`roll` is None only for an automatic success."""
        mechanic, key = self.under(settings).mechanic, prepared.check.use
        if roll is None:
            useful = any(
                it.effect is ItemEffect.IGNORED or it.situation == key for it in prepared.items
            )
            return Verdict(AUTOMATIC, True, use=key if useful else None)
        use = mechanic.game.uses.get(key) if key else None
        if use and (bought := spending.verdict_after(use, prepared, roll, mechanic)):
            return replace(bought, use=key)
        return mechanic.judge(prepared, roll)

    def outcomes(self, prepared: PreparedTest, settings: Settings) -> list[tuple[Verdict, int]]:
        """Each verdict that the dice can give, with the number of throws that give it."""
        if prepared.automatic:
            return [(self.judge(prepared, None, settings), 1)]
        mechanic = self.under(settings).mechanic
        ways = mechanic.dice.ways(prepared)
        if prepared.check.use:
            return [(self.judge(prepared, roll, settings), count) for roll, count in ways.items()]
        return list(zip(mechanic.judge_each(prepared, ways), ways.values(), strict=True))

    def may_retry(self, check: Check) -> bool:
        situation = self.definition.situations.get(RETRIES)
        attempts = next(m.count for m in check.retried().modifiers if m.situation == RETRIES)
        return situation is not None and refusal(situation, attempts, check.traits) is None

    def cost(self, prepared: PreparedTest, verdict: Verdict, sheet: Sheet) -> dict[str, int]:
        """What the roll adds to the character's gauges, or takes off their counters."""
        favour = prepared.check.favour
        burnt = {favour.reputation: favour.burnt} if favour and favour.burnt else {}
        return burnt | ({prepared.pool: verdict.points} if verdict.use and prepared.pool else {})

    def derived(self, sheet: Sheet) -> dict[str, int]:
        """The figures that are worked out from a sheet, as far as it gives what they need."""
        return levels.worked_out(sheet, self.definition)

    def improves(self, trait: str) -> bool:
        """Whether it is a skill that a roll can raise."""
        game = self.definition
        others = (*game.aptitudes, *game.pools, *game.gauges, *game.stats)
        return game.improvement is not None and trait not in (*others, *game.improvement.barred)

    def highest_score(self, trait: str) -> int | None:
        game = self.definition
        if stat := game.stats.get(trait) or game.pools.get(trait):
            return stat.highest
        if trait in game.aptitudes:
            return game.scores.highest_aptitude or game.scores.highest
        return None if trait in game.gauges else game.scores.highest

    def lowest_score(self, trait: str) -> int:
        game = self.definition
        is_amount = trait in game.stats or trait in game.pools or trait in game.gauges
        is_raw = trait in game.aptitudes and game.scores.aptitude_average is not None
        return 0 if is_amount or is_raw else game.scores.lowest

    def move(
        self, move: str, check: Check, sheet: Sheet, settings: Settings
    ) -> PreparedTest | PlainMove:
        if (named := self.definition.named_tests.get(move)) is None:
            raise RefusedError("not_in_this_game")
        check = replace(check, traits=named.traits, times=named.times)
        if named.without_morph:
            sheet = replace(
                sheet, scores={k: v - sheet.from_morph(k) for k, v in sheet.scores.items()}
            )
        return self.prepared(check, sheet, settings, opposed=False)

    def with_scale(self, settings: Settings, scale: Scale) -> Settings:
        """With the GM's own thresholds in force."""
        raise RefusedError("not_in_this_game")
