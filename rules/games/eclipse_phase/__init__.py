"""Eclipse Phase, first edition: roll a d100 at or under score plus modifiers."""

from rules.check import Check
from rules.game import Game, Terms
from rules.games.eclipse_phase import figures, verdicts
from rules.games.eclipse_phase.combat import EclipsePhaseCombat
from rules.games.eclipse_phase.skills import APTITUDES, FIELD_SKILLS, MELEE_SKILLS, RANGED_SKILLS
from rules.games.eclipse_phase.stakes import option, set_stakes
from rules.rulings import PreparedTest, Settings, Verdict
from rules.sheet import Sheet


class EclipsePhase(Game):
    terms = Terms(
        faces=range(100),
        melee=MELEE_SKILLS,
        ranged=RANGED_SKILLS,
        defences=("fray",),
        situations=figures.SITUATIONS,
        aptitudes=APTITUDES,
        field_skills=FIELD_SKILLS,
        stats=figures.STATS,
        gauges=("damage", "wounds", "stress", "traumas"),
        pools=("moxie",),
        uses=figures.USES,
        options=figures.OPTIONS,
    )
    combat = EclipsePhaseCombat()

    def highest_score(self, trait: str) -> int | None:
        if trait in APTITUDES:
            return figures.HIGHEST_APTITUDE
        return {"moxie": figures.HIGHEST_MOXIE, "speed": figures.HIGHEST_SPEED}.get(trait)

    def stakes(
        self, check: Check, sheet: Sheet, settings: Settings, *, opposed: bool
    ) -> PreparedTest:
        return set_stakes(check, sheet, settings, opposed=opposed)

    def judge(self, stakes: PreparedTest, die: int | None, settings: Settings) -> Verdict:
        return verdicts.judge(stakes, die, option(settings, "book"))

    def judge_each_face(self, stakes: PreparedTest, settings: Settings) -> list[Verdict]:
        if stakes.check.use:
            return super().judge_each_face(stakes, settings)
        return verdicts.read(stakes, self.terms.faces, option(settings, "book"))

    def cost(self, stakes: PreparedTest, verdict: Verdict, sheet: Sheet) -> dict[str, int]:
        return {"moxie": 1} if verdict.use else {}
