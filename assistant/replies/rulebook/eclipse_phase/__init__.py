"""Eclipse Phase: the figures that its entries quote, and its answers worked out."""

from math import ceil

from assistant.replies.rulebook.desk import Desk, listed
from assistant.replies.rulebook.eclipse_phase import fights, modifiers, scores, verdicts
from assistant.replies.rulebook.eclipse_phase.steps import (
    contest_step,
    score_steps,
    target_steps,
    verdict_steps,
)
from assistant.replies.rulebook.eclipse_phase.targets import AUTOMATIC_TARGET, GAME, NOTABLE_MARGIN
from assistant.replies.rulebook.givens import Workings, only_with
from assistant.replies.words import signed
from rules.check import RETRIES
from rules.games.eclipse_phase import figures as data
from rules.games.eclipse_phase.skills import APTITUDES, LINKED_APTITUDE, NO_DEFAULT
from rules.rulings import Settings

__all__ = ["WORKINGS", "contest_step", "figures", "score_steps", "target_steps", "verdict_steps"]

_SUMS = (verdicts.verdict, modifiers.total, modifiers.alternatives)
WORKINGS: Workings = {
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


def figures(desk: Desk) -> dict[str, object]:
    say, situations = desk.game_says, GAME.situations(desk.settings)
    quoted: dict[str, object] = {}
    for key in GAME.terms.situations:
        value, cap = situations[key].value, situations[key].cap
        quoted[key] = signed(value)
        if cap is not None:
            quoted[f"{key}_cap"] = signed(cap if value >= 0 else -cap)
            quoted[f"{key}_for_cap"] = ceil(cap / (abs(value) or 1))
    steps = sorted(data.DAMAGE_BY_MARGIN.items())
    return quoted | {
        "modifier_cap": GAME.definition.test.modifier_cap,
        "memo_cap": signed(GAME.terms.situations["helpers"].cap or 0),
        "book_cap": signed(GAME.situations(Settings({"book": True}))["helpers"].cap or 0),
        "automatic": AUTOMATIC_TARGET,
        "notable": NOTABLE_MARGIN,
        "aptitudes": listed(map(desk.trait, APTITUDES)),
        "complex": listed(sorted(map(desk.trait, NO_DEFAULT))),
        "linked": "\n".join(_skills_of(aptitude, desk) for aptitude in APTITUDES),
        "highest_moxie": GAME.highest_score("moxie"),
        "initiative_divisor": data.INITIATIVE_DIVISOR,
        "damage_by_margin": listed(say("damage.step", margin=m, more=signed(n)) for m, n in steps),
        "strength_divisor": data.DAMAGE_BONUS_DIVISOR,
        "threshold_divisor": data.THRESHOLD_DIVISOR,
        "lucidity_factor": data.LUCIDITY_PER_WILLPOWER,
        "biomorph_death": desk.words.decimal(data.BIOMORPH_DEATH),
        "synthmorph_death": data.SYNTHMORPH_DEATH,
        "insanity": data.INSANITY,
        "traumas_per_disorder": data.TRAUMAS_PER_DISORDER,
    }


def _skills_of(aptitude: str, desk: Desk) -> str:
    skills = (desk.trait(skill) for skill, linked in LINKED_APTITUDE.items() if linked == aptitude)
    return desk.say("line.labelled", label=desk.trait(aptitude), words=listed(sorted(skills)) + ".")
