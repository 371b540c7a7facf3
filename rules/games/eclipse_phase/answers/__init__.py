"""Eclipse Phase: the figures that its entries quote, and its answers worked out."""

from rules.answers.lines import Figure, Named, Signed, line
from rules.answers.question_values import Workings, only_with
from rules.check import RETRIES
from rules.games.eclipse_phase.answers import fights, modifiers, scores, verdicts
from rules.games.eclipse_phase.answers.steps import Steps
from rules.games.eclipse_phase.answers.targets import AUTOMATIC_TARGET, GAME, NOTABLE_MARGIN
from rules.games.eclipse_phase.figures import COMBAT
from rules.rulings import Settings

_SUMS = (verdicts.verdict, modifiers.total, modifiers.alternatives)
_WORKINGS: Workings = {
    "ep.test": (*_SUMS, verdicts.roll_needed),
    "ep.critical": (verdicts.verdict, verdicts.double),
    "ep.margin": (verdicts.margin, verdicts.margin_of_a_success, verdicts.margin_required),
    "ep.opposed": (verdicts.two_sides, verdicts.two_successes),
    "ep.aptitude-test": (scores.aptitude,),
    "ep.defaulting": (scores.substitute, scores.defaulting),
    "ep.difficulty": (*_SUMS, modifiers.difficulty_named),
    "ep.situation": _SUMS,
    "ep.teamwork": (
        modifiers.count_needed("helpers"),
        *only_with({"team", "helpers", "crowd"}, _SUMS),
    ),
    "ep.retry": (
        modifiers.count_needed(RETRIES),
        *only_with({"retries", "attempt"}, _SUMS),
        modifiers.first_attempt,
    ),
    "ep.take-time": (
        modifiers.count_needed("minutes"),
        modifiers.minutes_to_be_sure,
        *only_with({"extra", "spent", "percent", "times"}, _SUMS),
    ),
    "ep.wounds": (
        fights.death,
        fights.marks_from_a_blow,
        *only_with({"wounds", "traumas"}, [verdicts.verdict]),
        fights.marks_penalty,
        fights.marks_threshold,
    ),
    "ep.damage": (
        fights.damage_taken,
        fights.armour_left,
        fights.damage_for_margin,
        fights.fray,
        fights.strength,
    ),
    "ep.initiative": (fights.initiative,),
    "ep.moxie": (verdicts.flip,),
}


class EclipsePhaseAnswers(Steps):
    workings = _WORKINGS

    def figures(self) -> dict[str, Figure]:
        game, by_the_book = GAME.definition, GAME.situations(Settings({"book": True}))
        skills = game.skills.items()
        steps = sorted(COMBAT.damage_by_margin)
        return super().figures() | {
            "modifier_cap": game.test.modifier_cap,
            "memo_cap": Signed(game.situations["helpers"].cap or 0),
            "book_cap": Signed(by_the_book["helpers"].cap or 0),
            "automatic": AUTOMATIC_TARGET,
            "notable": NOTABLE_MARGIN,
            "aptitudes": tuple(map(Named, game.aptitudes)),
            "highest_aptitude": game.scores.highest_aptitude,
            "complex": frozenset(Named(key) for key, skill in skills if skill.needs_training),
            **{f"{aptitude}_skills": _skills_of(aptitude) for aptitude in game.aptitudes},
            "highest_moxie": GAME.highest_score("moxie"),
            "highest_speed": GAME.highest_score("speed"),
            "initiative_divisor": COMBAT.initiative_divisor,
            "damage_by_margin": tuple(
                line("damage.step", margin=margin, more=Signed(more)) for margin, more in steps
            ),
            "strength_divisor": COMBAT.damage_bonus_divisor,
            "threshold_divisor": COMBAT.threshold_divisor,
            "lucidity_factor": COMBAT.lucidity_per_willpower,
            "biomorph_death": COMBAT.biomorph_death,
            "synthmorph_death": COMBAT.synthmorph_death,
            "insanity": COMBAT.insanity,
            "traumas_per_disorder": COMBAT.traumas_per_disorder,
        }


def _skills_of(aptitude: str) -> frozenset[Named]:
    skills = GAME.definition.skills.items()
    return frozenset(Named(key) for key, skill in skills if skill.aptitude == aptitude)


ANSWERS = EclipsePhaseAnswers
