"""A game's ids, sorted by what a reader of sentences or sheets needs to know of them."""

from collections.abc import Mapping

from msgspec import Struct

from rules.definition import Definition, Gauge, PointPool, Use
from rules.situations import Situation


class Terms(Struct, frozen=True, kw_only=True):
    """Their words are in `locales/<language>/<game>/vocabulary.toml`."""

    faces: range  # What the dice of a test can read. Empty in a game with no tests.
    situations: Mapping[str, Situation]
    aptitudes: tuple[str, ...]  # Traits that can be multiplied or summed.
    field_skills: frozenset[str]
    free_traits: bool  # Any two traits may be summed.
    sums_traits: bool  # An aptitude and a skill may be.
    signed_scores: bool  # Scores are bonuses: « Discrétion +8 ».
    takes_target: bool  # A test can be given a number to reach: « DD 15 ».
    throws_several: bool  # A test can throw more than one die.
    counts_successes: bool  # A score is a number of dice.
    modifier_step: int
    melee: tuple[str, ...]  # Traits that strike from close by. The first needs no weapon.
    ranged: frozenset[str]
    defences: tuple[str, ...]  # Traits that the target of an attack rolls.
    saves: Mapping[str, str]  # For an aptitude, the trait that is its saving throw.
    resistances: Mapping[str, tuple[str, int]]  # For a skill, its target's trait and multiplier.
    stats: tuple[str, ...]  # On the sheet, and never rolled.
    gauges: tuple[str, ...]  # What harm adds up.
    pools: tuple[str, ...]
    uses: Mapping[str, Use]
    options: Mapping[str, bool]  # With their defaults.
    plain_moves: tuple[str, ...] = ()  # Those that need no sheet, and so no character.
    scale_grades: tuple[str, ...] = ()  # Worst first, if the GM has to give their thresholds.
    scale_scores: range = range(0)
    companion: str = ""  # What each character's is called.

    @property
    def difficulties(self) -> tuple[str, ...]:
        return tuple(key for key, it in self.situations.items() if it.scale == "difficulty")

    @property
    def attack_skills(self) -> tuple[str, ...]:
        return (*self.melee, *sorted(self.ranged))

    @property
    def usual_modifiers(self) -> tuple[int, ...]:
        """The three sizes that a GM gives most often."""
        unit = 1 if self.modifier_step == 1 else 2 * self.modifier_step
        return unit, 2 * unit, 3 * unit

    @property
    def round_modifiers(self) -> range:
        """The sizes that are more likely a modifier than a die."""
        step = self.modifier_step
        return range(step, 12 * step + 1, step) if step > 1 else range(1, 6)

    @property
    def lowest_usual_score(self) -> int:
        """A game whose modifiers go by fives has no use for a score of 2."""
        return 0 if self.signed_scores or self.modifier_step == 1 else self.modifier_step

    @property
    def lasting(self) -> tuple[str, ...]:
        return tuple(key for key, it in self.situations.items() if it.lasting)


def terms_of(game: Definition, faces: range, *, takes_target: bool, throws_several: bool) -> Terms:
    def used_for(use: str) -> tuple[str, ...]:
        return tuple(key for key, skill in game.skills.items() if skill.use == use)

    counted_down = [(key, it) for key, it in game.gauges.items() if it.counts_down]
    spent_down: list[tuple[str, PointPool | Gauge]] = [*game.pools.items(), *counted_down]
    return Terms(
        faces=faces,
        situations=game.situations,
        aptitudes=tuple(game.aptitudes),
        field_skills=frozenset(key for key, skill in game.skills.items() if skill.takes_field),
        free_traits=game.scores.free_traits,
        sums_traits=game.scores.free_traits or game.scores.skills_add_aptitude,
        signed_scores=game.scores.lowest < 0,
        takes_target=takes_target,
        throws_several=throws_several or any(it.advantage for it in game.situations.values()),
        counts_successes=game.test.mechanic == "count_successes",
        modifier_step=game.test.modifier_step,
        melee=used_for("melee"),
        ranged=frozenset(used_for("ranged")),
        defences=used_for("defence"),
        saves={game.skills[key].aptitude: key for key in used_for("save")},
        resistances={
            key: (it.resisted_by, it.resisted_times)
            for key, it in game.skills.items()
            if it.resisted_by
        },
        stats=(*game.stats, *(key for key, it in spent_down if not it.rolled)),
        gauges=tuple(game.gauges),
        pools=tuple(game.pools),
        uses=game.uses,
        companion=game.companion.name if game.companion else "",
        options={key: option.default for key, option in game.options.items()},
    )
