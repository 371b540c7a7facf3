"""What a `game.toml` holds. docs/games.md describes every key."""

from typing import Annotated, Any, Literal, dataclass_transform

from msgspec import Meta, Struct, field

from rules.dice import Dice
from rules.situations import Situation

FORMAT = 1

Positive = Annotated[int, Meta(ge=1)]
Rank = Literal["critical", "grade", "roll", "total", "score"]
RawDefinition = dict[str, Any]
"""A game file as TOML gives it."""


@dataclass_transform(frozen_default=True)
class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key must be an error, not a rule that is silently left out."""


class TestRules(Section):
    mechanic: Literal["roll_under", "roll_over", "count_successes", "none"] = "none"
    dice: str = "1d6"  # For `count_successes`, one die of the pool.
    reads_from_zero: bool = False  # A d100 reads 00 to 99.
    success_from: int | None = None  # The lowest face that counts in a pool. None: the highest.
    fewest_dice: Annotated[int, Meta(ge=0)] = 0
    difficulty: int | None = None  # The number to reach when none is said.
    always_succeeds: tuple[int, ...] = ()
    always_fails: tuple[int, ...] = ()
    modifier_cap: Positive | None = None
    modifier_step: Positive = 1  # What the game's usual modifiers are multiples of.
    advantage: Literal["extra_die", "tens_die"] = "extra_die"
    most_advantage: Annotated[int, Meta(ge=1, le=10)] = 1
    opposed: tuple[Rank, ...] | None = None  # What decides, in order. Empty: there is no such test.
    group_tests: bool = False  # A group succeeds if at least half of it does.


class Condition(Section):
    """It holds if all that it gives does, or else if its `or` does."""

    roll_from: int | None = None
    roll_to: int | None = None
    total_from: int | None = None
    margin_from: int | None = None
    doubles: bool = False
    score_divisor: Positive | None = None  # The roll is at most the score divided by this.
    target_under: int | None = None
    on_attack: bool = False
    trained: bool = False  # No aptitude stands in for the skill.
    otherwise: "Condition | None" = field(default=None, name="or")


class Grade(Condition, kw_only=True):
    """A degree of success or failure. The first whose condition holds is given."""

    success: bool
    critical: bool = False


class ScoreRules(Section):
    """How the figures of a sheet become the score of a test."""

    free_traits: bool = False  # Any name is a trait, and any two may be summed.
    lowest: int = 0
    highest: int | None = None
    highest_aptitude: int | None = None
    aptitude_times: Positive = 1  # For an aptitude that is tested alone.
    shows_multiplier: bool = False  # Even × 1, where the GM picks one for each test.
    ignores_multiplier: bool = False  # « INT × 5 » is a habit from an older edition.
    aptitude_average: int | None = None  # An aptitude gives 1 for each 2 points over this.
    skills_add_aptitude: bool = False
    untrained: int | None = None  # The score of a trait that a written sheet leaves out.


class Aptitude(Section):
    pass


class Skill(Section):
    aptitude: str = ""  # Stands in for the skill if it is not on the sheet.
    times: Positive = 1  # Of that aptitude.
    divisor: Positive = 1
    base: int | None = None  # Its score if it is not on the sheet.
    needs_training: bool = False
    takes_field: bool = False
    includes_aptitude: bool = False  # Even in a game whose skills add to their aptitude.
    difficulty: int | None = None  # Its own number to reach.
    use: Literal["melee", "ranged", "defence", "save"] | None = None
    resisted_by: str = ""  # The aptitude that its target rolls against it.
    resisted_times: Positive = 1  # Of that aptitude.


class Stat(Section):
    """A figure of the sheet that is never rolled."""

    highest: int | None = None
    passive: str = ""  # If the sheet does not give it, it is `base` plus this trait's score.
    base: int = 0
    die: bool = False  # It is written « d8 », and kept as its number of faces.


class Levels(Section):
    proficiency: Positive  # The bonus at level 1.
    rises_every: Positive
    also_raises: dict[str, int] = {}  # Scores of any aptitude and proficiency, over this base.


class Dying(Section):
    """The save that is rolled once the first gauge is full, and the two gauges that count it."""

    save: str
    successes: str
    failures: str
    needed: Positive
    revives_on: int
    counts_twice_on: int


class RestRules(Section):
    restores: tuple[str, ...] = ()  # The gauges and pools that it gives back whole.
    eases: dict[str, Positive] = {}  # Those of which it gives back so many points.
    ends: tuple[str, ...] = ()  # Lasting situations. Effects that have a duration end too.


class Recovery(Section):
    """Ways to get the first gauge back."""

    potions: dict[str, str] = {}  # Their dice, the usual one first.
    pool: str = ""  # Of dice that are spent to heal. Unless a sheet says, one for each level.
    die: str = ""  # The stat that holds their number of faces.
    adds: str = ""  # The score that is added to each.
    divisor: Positive = 1  # Of that score.


class Improvement(Section):
    """A skill gains these dice if a test's roll is over its score."""

    dice: str
    always_from: int | None = None  # A roll that improves it whatever the score.
    barred: tuple[str, ...] = ()


class DamageKind(Section):
    pass


class PointPool(Section):
    highest: int | None = None
    aptitudes: tuple[str, ...] = ()  # Spent only on these and their skills. Empty: on any test.
    rolled: bool = False  # What is left of it can be tested.
    lowest_rolls_for_group: bool = False
    grows_to: Positive | None = None  # Gains may take it past the sheet's figure, up to this.


class Gauge(Section):
    """What harm adds up."""

    ceiling: str = ""  # The score at which the character is out of action.
    times: Positive = 1  # Of that score.
    counts_down: bool = False  # It is shown as what is left, and stops at 0.
    rolled: bool = False
    buffer: str = ""  # The gauge whose points are lost first. They never add up.
    marks: str = ""  # The gauge that a heavy blow adds to.
    mark_divisor: Positive = 5  # One mark for each such share of the ceiling, in one blow.
    heavy_from: Positive | None = None  # A blow of this much calls for a test.
    heavy_divisor: Positive | None = None  # The same, as a share of the ceiling.
    grows_to: Positive | None = None  # As for a pool.


class Use(Section):
    """A way to spend points of a pool."""

    pool: str = ""  # Empty: any pool that bears on the test.
    after_roll: bool = False
    on_initiative: bool = False
    bonus: int = 0
    ignores: Literal["penalties", "modifiers"] | None = None
    swaps_digits: bool = False
    regrades: dict[str, str] = {}
    moves_roll: bool = False  # Each point moves the roll by one, and many may be spent.
    barred: tuple[str, ...] = ()  # Traits, situations and grades that rule it out.


class Option(Section):
    default: bool = False
    changes: RawDefinition = {}  # Laid over the game while the option is on.


class Consequence(Section):
    """What a named test's grade leads to: a lasting effect, or an amount on a gauge."""

    effect: str = ""  # A situation. Its amount is then only told, as a duration is.
    gauge: str = ""
    heals: bool = False
    dice: str = ""
    amount: int = 0
    per_ten_of_margin: int = 0


class NamedTest(Section):
    """A test that the table calls by its purpose. Its words are among the game's moves."""

    traits: tuple[str, ...]
    times: Positive = 1
    without_morph: bool = False  # On the ego's own aptitudes.
    called_for_by: str = ""  # The consequence of a blow that makes it due.
    consequences: dict[str, Consequence] = {}  # By grade.


class CounterRules(Section):
    highest: int | None = None
    is_money: bool = False  # It is meant when a price names no counter.
    network: str = ""  # For a reputation, the field of the skill that asks for favours.
    bought_per_point: int = 0  # By advancement.


class FavourRules(Section):
    skill: str
    levels: Positive
    points_per_level: Positive  # Of reputation.
    per_level: int  # On the test, for each level of reputation above the favour's.
    most_burnt: int


class Advancement(Section):
    """Prices, for one point."""

    counter: str
    skill: Positive
    dear_skill: Positive
    dear_above: int
    highest_skill: int
    aptitude: Positive
    highest_aptitude: int
    others: dict[str, Positive] = {}


class MorphRules(Section):
    maximum: int
    scores: dict[str, int] = {}
    bonuses: dict[str, int] = {}
    choices: int = 0  # Further bonuses, each to an aptitude of the player's choice.
    choice_bonus: int = 5


class Resleeving(Section):
    stats: tuple[str, ...] = ()  # Those that are the body's.
    armours: tuple[str, ...] = ()  # Among them, in the order of « 6/8 ».
    gauges: tuple[str, ...] = ()  # Those that stay with the old body.
    tests: tuple[str, ...] = ()  # The named tests that fall due.


class Companion(Section):
    """A character that each character has, and that rolls on its own scores."""

    name: str
    scores: dict[str, int]


class InitiativeRules(Section):
    dice: str = ""
    adds: tuple[str, ...] = ()
    divisor: Positive = 1  # Of what it adds, to the nearest.
    bonus: int = 0
    minus: tuple[str, ...] = ()  # Gauges.
    stated: str = ""  # The stat that replaces all that is added, if a sheet gives it.


class AttackRules(Section):
    against: str = ""  # The stat to reach. Empty: the target rolls a defence.
    always_hits: tuple[int, ...] = ()
    always_misses: tuple[int, ...] = ()
    defence_wins_ties: bool = False  # On the same grade, whatever the scores.
    defence_at_range: bool = True
    defence_halved_at_range: bool = False
    armour: str = ""
    critical: Literal["double_dice", "double"] | None = None
    highest_damage: tuple[str, ...] = ()  # The grades at which the dice give the most they can.
    extra_dice: dict[str, str] = {}  # By grade.
    unarmed: str = ""  # The damage of the first melee skill, with no weapon.
    least_damage: int = 0
    impaling: tuple[str, ...] = ()  # The skills and kinds whose highest damage gains another roll.
    improvised: str = ""  # The skill of a weapon whose name points to none.
    several_shots: str = ""  # The situation of each shot, when more than one is fired.
    bonus_from: tuple[str, ...] = ()  # The scores whose sum gives a bonus to melee damage.
    bonuses: dict[str, int] = {}  # Each such bonus, in rising order, with the least sum for it.

    def on_a_critical(self, damage: Dice) -> Dice:
        """The dice that a critical hit throws."""
        return damage + Dice(damage.terms) if self.critical == "double_dice" else damage


class Definition(Section):
    format: int = FORMAT
    credit: str = ""
    test: TestRules = TestRules()
    scores: ScoreRules = ScoreRules()
    grades: dict[str, Grade] = {}  # The best success first, then the worst failure first.
    aptitudes: dict[str, Aptitude] = {}
    skills: dict[str, Skill] = {}
    stats: dict[str, Stat] = {}
    pools: dict[str, PointPool] = {}
    gauges: dict[str, Gauge] = {}
    situations: dict[str, Situation] = {}
    uses: dict[str, Use] = {}
    named_tests: dict[str, NamedTest] = {}
    options: dict[str, Option] = {}
    initiative: InitiativeRules | None = None
    attack: AttackRules | None = None
    levels: Levels | None = None
    dying: Dying | None = None
    recovery: Recovery = Recovery()
    rests: dict[Literal["short", "long"], RestRules] = {}
    improvement: Improvement | None = None
    damage_kinds: dict[str, DamageKind] = {}
    counters: dict[str, CounterRules] = {}
    favours: FavourRules | None = None
    advancement: Advancement | None = None
    morphs: dict[str, MorphRules] = {}
    resleeving: Resleeving = Resleeving()
    companion: Companion | None = None

    @property
    def reputations(self) -> dict[str, str]:
        """Each with the field of its network."""
        return {key: it.network for key, it in self.counters.items() if it.network}


def overlaid(base: RawDefinition, changes: RawDefinition) -> RawDefinition:
    """Tables are merged key by key. Anything else is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlaid(base[key], value) if both_tables else value
    return merged
