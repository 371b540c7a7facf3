"""From a trial as it was asked to its stakes: who takes part, with which traits and weapon."""

from msgspec import Struct
from msgspec.structs import replace

from assistant.messages import Press
from assistant.requests import Choice, Question, Slot
from assistant.requests.rolls import Attack, Attempt, Contest, Move, Trial
from assistant.table.turn import DoubtError, Turn, check_number
from rules.check import Check
from rules.game import PlainMove
from rules.rulings import MissingScoreError, PreparedTest, RefusedError
from rules.sheet import Weapon


class Lineup(Struct, frozen=True):
    trial: Trial  # With every character named.
    checks: tuple[Check, ...]  # With what the game fills in.
    weapon: Weapon | None = None

    @property
    def names(self) -> list[str]:
        return [attempt.who or "" for attempt in self.trial.attempts]


def is_opposed(trial: Trial) -> bool:
    return isinstance(trial, Contest | Attack)


def is_npc(turn: Turn, name: str) -> bool:
    character = turn.table.characters.get(name)
    return character is not None and character.npc


def with_attempt(trial: Trial, position: int, attempt: Attempt) -> Trial:
    attempts = (*trial.attempts[:position], attempt, *trial.attempts[position + 1 :])
    return replace(trial, attempts=attempts)


def line_up(turn: Turn, trial: Trial) -> Lineup:
    if not trial.attempts or (is_opposed(trial) and len(trial.attempts) != 2):
        raise RefusedError("two_sides" if trial.attempts else "nobody")
    attempts = tuple(_named(turn, trial, position) for position in range(len(trial.attempts)))
    alone = len({attempt.who for attempt in attempts}) == 1 and attempts[-1].check.score is None
    if alone and is_opposed(trial):
        raise RefusedError("two_sides")
    trial = replace(trial, attempts=attempts)
    checks = tuple(_on_sheet(turn, trial, position) for position in range(len(attempts)))
    weapon = None
    if isinstance(trial, Attack) and (combat := turn.game.combat):
        weapon = _weapon(turn, trial) or combat.usual_weapon(turn.sheet(attempts[0].who), checks[0])
        checks = combat.engage(checks[0], checks[1], weapon)
    for attempt, check in zip(attempts, checks, strict=True):
        if not (check.traits or check.score is not None or isinstance(trial, Move)):
            raise DoubtError(_which_trait(turn, trial, attempt))
    return Lineup(trial, checks, weapon)


def set_stakes(turn: Turn, lineup: Lineup, position: int) -> PreparedTest | PlainMove:
    trial, name, check = lineup.trial, lineup.names[position], lineup.checks[position]
    sheet, settings = turn.sheet(name), turn.table.settings
    try:
        if isinstance(trial, Move):
            return turn.game.move(trial.move, check, sheet, settings)
        return turn.game.stakes(check, sheet, settings, opposed=is_opposed(trial))
    except MissingScoreError as missing:
        raise DoubtError(score_question(turn, name, missing.trait)) from None
    except RefusedError as refusal:
        refusal.who = name
        raise


def score_question(turn: Turn, name: str, trait: str) -> Question:
    """It names the character, unless it answers their own player's words."""
    own = name == (turn.player.character or turn.sender.name) and not is_npc(turn, name)
    direct = not (turn.secret or isinstance(turn.message.content, Press)) or not turn.find(name)
    return Question(Slot.SCORE, who=None if own and direct else name, subject=trait)


def _named(turn: Turn, trial: Trial, position: int) -> Attempt:
    attempt = trial.attempts[position]
    if (
        attempt.who is None
        and isinstance(trial, Move)
        and trial.move in turn.game.terms.plain_moves
    ):
        return replace(attempt, who=turn.player.character or turn.sender.name)
    if attempt.who is None and position == 1 and is_opposed(trial):
        first = turn.name(trial.attempts[0].who)
        if (turn.is_game_master and not turn.player.character) or turn.name(None) == first:
            if attempt.check.score is None:
                raise DoubtError(Question(Slot.OPPONENT))
            return replace(attempt, who="")
    return replace(attempt, who=turn.table.name_now(turn.name(attempt.who)))


def _on_sheet(turn: Turn, trial: Trial, position: int) -> Check:
    """The attempt's check, with its traits as the sheet names them."""
    attempt = trial.attempts[position]
    check, sheet = attempt.check, turn.sheet(attempt.who)
    _check_numbers(check)
    traits = []
    for trait in check.traits:
        if trait in turn.game.terms.stats:
            raise RefusedError("not_rolled", subject=trait)
        candidates = sheet.matching(trait) if check.score is None else ()
        if len(candidates) > 1:
            raise DoubtError(_which_field(trial, position, trait, candidates))
        traits.append(candidates[0] if candidates else trait)
    return replace(check, traits=tuple(traits))


def _check_numbers(check: Check) -> None:
    for number in (check.score, check.times, check.margin):
        check_number(number or 0)
    for modifier in check.modifiers:
        check_number(modifier.value or 0)
        check_number(modifier.count)


def _which_field(trial: Trial, position: int, trait: str, fields: tuple[str, ...]) -> Question:
    attempt = trial.attempts[position]

    def choice(field: str) -> Choice:
        traits = tuple(field if each == trait else each for each in attempt.check.traits)
        chosen = replace(attempt, check=replace(attempt.check, traits=traits))
        return Choice(field, with_attempt(trial, position, chosen))

    return Question(Slot.TRAIT, choices=tuple(map(choice, fields)))


def _which_trait(turn: Turn, trial: Trial, attempt: Attempt) -> Question:
    """An attacker who has several weapons is asked to choose among them."""
    if not isinstance(trial, Attack) or attempt is not trial.attempts[0]:
        return Question(Slot.TRAIT, who=attempt.who)
    names = [weapon.name for weapon in turn.sheet(attempt.who).weapons]
    choices = tuple(Choice(name, replace(trial, weapon=name)) for name in names)
    return Question(Slot.TRAIT, choices=choices, who=attempt.who)


def _weapon(turn: Turn, attack: Attack) -> Weapon | None:
    if attack.weapon is None:
        return None
    who = attack.attempts[0].who
    for weapon in turn.sheet(who).weapons:
        if weapon.name.casefold() == attack.weapon.casefold():
            return weapon
    raise RefusedError("no_such_weapon", who=who or "", subject=attack.weapon)
