"""Eclipse Phase: the figures that its entries quote, and its answers worked out."""

from collections.abc import Callable
from math import ceil

from assistant.replies.rulebook.desk import Desk, Worked, listed
from assistant.replies.rulebook.eclipse_phase import fights, modifiers, verdicts
from assistant.replies.rulebook.eclipse_phase.steps import (
    contest_step,
    score_steps,
    target_steps,
    verdict_steps,
)
from assistant.replies.words import signed
from assistant.requests.rulebook import AskRule
from rules.eclipse_phase import figures as data
from rules.eclipse_phase.skills import APTITUDES, LINKED_APTITUDE, NO_DEFAULT
from rules.eclipse_phase.stakes import situations_in_force

__all__ = ["WORKED", "contest_step", "figures", "score_steps", "target_steps", "verdict_steps"]

WORKED: dict[str, Callable[[AskRule, Desk], Worked | None]] = {
    "ep.test": verdicts.test,
    "ep.critical": verdicts.critical,
    "ep.margin": verdicts.margin,
    "ep.opposed": verdicts.opposed,
    "ep.aptitude-test": verdicts.aptitude,
    "ep.defaulting": verdicts.defaulting,
    "ep.difficulty": modifiers.difficulty,
    "ep.situation": modifiers.situation,
    "ep.teamwork": modifiers.teamwork,
    "ep.retry": modifiers.retry,
    "ep.take-time": modifiers.take_time,
    "ep.wounds": fights.wounds,
    "ep.damage": fights.damage,
    "ep.initiative": fights.initiative,
    "ep.moxie": fights.moxie,
}


def figures(desk: Desk) -> dict[str, object]:
    say, situations = desk.game_says, situations_in_force(desk.settings)
    quoted: dict[str, object] = {}
    for key in data.SITUATIONS:
        value, cap = situations[key].value, situations[key].cap
        quoted[key] = signed(value)
        if cap is not None:
            quoted[f"{key}_cap"] = signed(cap if value >= 0 else -cap)
            quoted[f"{key}_for_cap"] = ceil(cap / (abs(value) or 1))
    steps = sorted(data.DAMAGE_BY_MARGIN.items())
    return quoted | {
        "modifier_cap": data.MODIFIER_CAP,
        "memo_cap": signed(data.SITUATIONS["helpers"].cap or 0),
        "book_cap": signed(data.BOOK_TEAMWORK_CAP),
        "automatic": data.AUTOMATIC_TARGET,
        "notable": data.NOTABLE_MARGIN,
        "aptitudes": listed(map(desk.trait, APTITUDES)),
        "complex": listed(sorted(map(desk.trait, NO_DEFAULT))),
        "linked": "\n".join(_skills_of(aptitude, desk) for aptitude in APTITUDES),
        "highest_moxie": data.HIGHEST_MOXIE,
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
