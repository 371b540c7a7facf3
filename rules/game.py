"""A game: its file, put to work. The rest of the program knows a game through this alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Protocol, Self, TypeVar

from msgspec import Struct, convert
from msgspec.structs import replace

from rules import favours, spending
from rules.check import RETRIES, Check, Modifier
from rules.definition import Definition, Document, overlaid
from rules.dice import Dice, Throw
from rules.mechanics import mechanic_of
from rules.mechanics.grades import AUTOMATIC
from rules.mechanics.mechanic import Mechanic
from rules.rulings import Effect, Harm, Item, PreparedTest, RefusedError, Scale, Settings, Verdict
from rules.scores import score_of
from rules.sheet import Sheet, Weapon
from rules.situations import Situation, clamp, itemise, refusal, with_house_values
from rules.terms import Terms, terms_of

SUBSTITUTE = "substitute"  # The situation of a trait that stands in for a skill.

Figures = TypeVar("Figures")


class PlainMove(Struct, frozen=True):
    """A move that is no test: dice to read as they fall."""

    dice: Dice
    items: tuple[Item, ...] = ()


class ExtraDamage(Struct, frozen=True):
    situation: str  # Empty for dice that were simply said.
    throw: Throw


class Hit(Struct, frozen=True, omit_defaults=True):
    throw: Throw  # Of the weapon's own dice.
    bonuses: tuple[Item, ...]
    armour: int  # What it stops, after penetration.
    gauge: str
    amount: int
    extras: tuple[ExtraDamage, ...] = ()
    achieved: tuple[str, ...] = ()  # The situations that had the margin for their effect.
    against_armour: bool = True  # False in a game where armour stops no damage.

    @property
    def points(self) -> int:
        """Before armour."""
        added = sum(extra.throw.total for extra in self.extras)
        return max(0, self.throw.total + added + sum(bonus.value for bonus in self.bonuses))


class Combat(Protocol):
    """The rules of a fight, for a game whose text gives them."""

    def initiative(self, sheet: Sheet) -> Dice | None: ...

    def phases(self, sheet: Sheet) -> int:
        """How many times a character acts in a round: 0 if out of action."""

    @property
    def unarmed(self) -> Weapon | None:
        """What a character with no weapon strikes with."""

    def engage(
        self, attack: Check, defence: Check, weapon: Weapon | None, target: Sheet
    ) -> tuple[Check, Check | None]:
        """Both checks, with what was left unsaid. No defence, where targets never roll one."""

    def damage_dice(self, weapon: Weapon, verdict: Verdict) -> Dice: ...

    def hit(
        self,
        weapon: Weapon,
        throw: Throw,
        verdict: Verdict,
        attacker: Sheet,
        target: Sheet,
        *,
        area: bool = False,
    ) -> Hit: ...

    def armours(self, sheet: Sheet) -> dict[str, int]:
        """The damage that each kind of armour stops, by its stat."""

    def suffer(self, sheet: Sheet, gauge: str, amount: int) -> Harm: ...

    def ceiling(self, sheet: Sheet, gauge: str) -> int | None:
        """The level of a gauge that puts a character out of action, if it is known."""


class Game:
    """Most games are their file alone. One that needs more than data can say is a subclass.

    Any method may raise `RefusedError` or `MissingScoreError`.
    """

    def __init__(self, document: Document) -> None:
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
        from rules.combat import FileCombat  # It needs this module's types.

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

    def stakes(
        self, check: Check, sheet: Sheet, settings: Settings, *, opposed: bool
    ) -> PreparedTest:
        """All that can be said of a test before its dice."""
        mechanic = self.under(settings).mechanic
        game, rules = mechanic.game, mechanic.rules
        check = self._as_played(check, mechanic, opposed=opposed)
        items, bearing = self._itemise(check, sheet, settings)
        if check.favour:
            items += (*favours.items(check.favour, sheet, game),)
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
            advantage=_advantage(bearing, rules.most_advantage),
        )
        asked = _difficulty(check, bearing, game)
        test = self.with_use(replace(test, target=mechanic.target(test, asked)), sheet, settings)
        # An opponent or a margin to reach makes the dice matter, however sure the success.
        automatic = not opposed and check.margin is None and _is_certain(bearing, test.target)
        return replace(test, automatic=True) if automatic else test

    def with_use(self, test: PreparedTest, sheet: Sheet, settings: Settings) -> PreparedTest:
        """With what the use named in its check does to the sum, and the pool that pays."""
        mechanic, key = self.under(settings).mechanic, test.check.use
        if key is None or (use := mechanic.game.uses.get(key)) is None:
            return test
        items = spending.items_after(key, use, test.items)
        pool = spending.pool_for(use, test.check, sheet, mechanic.game)
        test = replace(test, items=items, modifier=mechanic.modifier(items), pool=pool)
        return replace(test, target=mechanic.target(test, test.target))

    def judge(self, stakes: PreparedTest, roll: int | None, settings: Settings) -> Verdict:
        """`roll` is None only for an automatic success."""
        mechanic, key = self.under(settings).mechanic, stakes.check.use
        if roll is None:
            useful = any(it.effect is Effect.IGNORED or it.situation == key for it in stakes.items)
            return Verdict(AUTOMATIC, True, use=key if useful else None)
        use = mechanic.game.uses.get(key) if key else None
        if use and (bought := spending.verdict_after(use, stakes, roll, mechanic)):
            return replace(bought, use=key)
        return mechanic.judge(stakes, roll)

    def outcomes(self, stakes: PreparedTest, settings: Settings) -> list[tuple[Verdict, int]]:
        """Each verdict that the dice can give, with the number of throws that give it."""
        if stakes.automatic:
            return [(self.judge(stakes, None, settings), 1)]
        mechanic = self.under(settings).mechanic
        ways = mechanic.dice.ways(stakes)
        if stakes.check.use:
            return [(self.judge(stakes, roll, settings), count) for roll, count in ways.items()]
        return list(zip(mechanic.judge_each(stakes, ways), ways.values(), strict=True))

    def may_retry(self, check: Check) -> bool:
        situation = self.definition.situations.get(RETRIES)
        attempts = next(m.count for m in check.retried().modifiers if m.situation == RETRIES)
        return situation is not None and refusal(situation, attempts, check.traits) is None

    def cost(self, stakes: PreparedTest, verdict: Verdict, sheet: Sheet) -> dict[str, int]:
        """What the roll adds to the character's gauges, or takes off their counters."""
        favour = stakes.check.favour
        burnt = {favour.reputation: favour.burnt} if favour and favour.burnt else {}
        return burnt | ({stakes.pool: verdict.points} if verdict.use and stakes.pool else {})

    def derived(self, sheet: Sheet) -> dict[str, int]:
        """The figures that are worked out from a sheet, as far as it gives what they need."""
        return {}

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
        return self.stakes(check, sheet, settings, opposed=False)

    def with_scale(self, settings: Settings, scale: Scale) -> Settings:
        """With the GM's own thresholds in force."""
        raise RefusedError("not_in_this_game")

    def _as_played(self, check: Check, mechanic: Mechanic, *, opposed: bool) -> Check:
        """Refuse what this game's tests do not have, and fill in what they take for granted."""
        if not self.has_tests:
            raise RefusedError("no_tests")
        if opposed and not mechanic.ranks:
            raise RefusedError("no_opposed_tests")
        if (check.margin if mechanic.takes_target else check.target) is not None:
            raise RefusedError("not_in_this_game")
        game = self.definition
        if check.loss and not (len(check.traits) == 1 and check.traits[0] in game.gauges):
            raise RefusedError("not_in_this_game")
        if game.attack and any(trait in self.terms.attack_skills for trait in check.traits):
            check = replace(check, attack=True)
        lone_aptitude = len(check.traits) == 1 and check.traits[0] in game.aptitudes
        if lone_aptitude and check.times == 1 and check.score is None:
            return replace(check, times=game.scores.aptitude_times)
        return check

    def _itemise(
        self, check: Check, sheet: Sheet, settings: Settings
    ) -> tuple[tuple[Item, ...], list[tuple[Item, Situation]]]:
        """The lines of the sum; and those that bear on the test, each with its situation."""
        situations = self.situations(settings)
        if check.instead_of and SUBSTITUTE in situations:
            check = replace(check, modifiers=(Modifier(SUBSTITUTE), *check.modifiers))
        items = itemise(check, sheet, situations)
        bearing = [
            (item, situations[item.situation])
            for item in items
            if item.situation in situations and item.effect is not Effect.NONE
        ]
        for item, situation in bearing:
            if reason := refusal(situation, item.count, check.traits):
                raise RefusedError(reason, subject=item.situation, number=situation.most or 0)
            if situation.option and not self.option(situation.option, settings):
                raise RefusedError(f"without_{situation.option}", subject=item.situation)
        return items, bearing


def _difficulty(
    check: Check, bearing: list[tuple[Item, Situation]], game: Definition
) -> int | None:
    """A number that was said, else that of a word that was said, else the skill's own."""
    of_skills = (game.skills[trait].difficulty for trait in check.traits if trait in game.skills)
    given = (check.target, *(situation.target for _, situation in bearing), *of_skills)
    return next((number for number in given if number is not None), None)


def _advantage(bearing: list[tuple[Item, Situation]], most: int) -> int:
    """Dice for and against cancel one for one. Where none stack, any of each cancel."""
    dice = [item.count * situation.advantage for item, situation in bearing]
    if most == 1:
        return any(count > 0 for count in dice) - any(count < 0 for count in dice)
    return clamp(sum(dice), most)


def _is_certain(bearing: list[tuple[Item, Situation]], target: int | None) -> bool:
    bars = (it.certain_from for _, it in bearing if it.certain_from is not None)
    return target is not None and any(target >= bar for bar in bars)


def winner(verdicts: Sequence[Verdict]) -> int | None:
    """The position of the side that wins an opposed test. None: a tie, or not known yet."""
    strengths = [verdict.strength for verdict in verdicts if verdict.strength is not None]
    if len(strengths) < len(verdicts):
        return None
    best = max(strengths)
    return strengths.index(best) if best and strengths.count(best) == 1 else None
