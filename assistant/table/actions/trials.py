"""From a trial as it was asked to its prepared tests: who takes part, with which traits."""

from msgspec import Struct
from msgspec.structs import replace

import locales
from assistant.messages import Press
from assistant.requests import Choice, Question, Slot
from assistant.requests.rolls import Attempt, Move, Trial, is_opposed
from assistant.table.transaction import DoubtError, Transaction, check_number
from rules.check import Check
from rules.rulings import MissingScoreError, PlainMove, PreparedTest, RefusedError
from rules.sheet import Sheet, Weapon


class Lineup(Struct, frozen=True):
    trial: Trial  # With every character named.
    checks: tuple[Check, ...]  # Of those who roll, with what the game fills in.
    weapon: Weapon | None = None

    @property
    def is_opposed(self) -> bool:
        return is_opposed(self.trial) and len(self.checks) > 1

    @property
    def names(self) -> list[str]:
        return [attempt.who or "" for attempt in self.trial.attempts[: len(self.checks)]]


def is_npc(tx: Transaction, name: str) -> bool:
    character = tx.table.characters.get(name)
    return character is not None and character.npc


def with_attempt(trial: Trial, position: int, attempt: Attempt) -> Trial:
    attempts = (*trial.attempts[:position], attempt, *trial.attempts[position + 1 :])
    return replace(trial, attempts=attempts)


def line_up(tx: Transaction, trial: Trial) -> Lineup:
    """Of any trial but an attack."""
    if not trial.attempts or (is_opposed(trial) and len(trial.attempts) != 2):
        raise RefusedError("two_sides" if trial.attempts else "nobody")
    attempts = tuple(named(tx, trial, position) for position in range(len(trial.attempts)))
    alone = len({attempt.who for attempt in attempts}) == 1 and attempts[-1].check.score is None
    if alone and is_opposed(trial):
        raise RefusedError("two_sides")
    trial = replace(trial, attempts=attempts)
    lineup = Lineup(trial, tuple(check_on_sheet(tx, trial, at) for at in range(len(attempts))))
    require_trait(lineup)
    return lineup


def require_trait(lineup: Lineup) -> None:
    for name, check in zip(lineup.names, lineup.checks, strict=True):
        if not (check.traits or check.score is not None or isinstance(lineup.trial, Move)):
            raise DoubtError(Question(Slot.TRAIT, who=name))


def prepare_test(tx: Transaction, lineup: Lineup, position: int) -> PreparedTest | PlainMove:
    trial, name, check = lineup.trial, lineup.names[position], lineup.checks[position]
    sheet, settings = tx.sheet(name), tx.table.settings
    try:
        if isinstance(trial, Move):
            return tx.game.move(trial.move, check, sheet, settings)
        return tx.game.prepared(check, sheet, settings, opposed=lineup.is_opposed)
    except MissingScoreError as missing:
        raise DoubtError(score_question(tx, name, missing.trait)) from None
    except RefusedError as refusal:
        refusal.who = name
        raise


def score_question(tx: Transaction, name: str, trait: str, *, secret: bool = False) -> Question:
    """It names the character, unless it answers their own player's words."""
    own = name == (tx.player.character or tx.sender.name) and not is_npc(tx, name)
    direct = not (secret or isinstance(tx.message.content, Press)) or not tx.find(name)
    return Question(Slot.SCORE, who=None if own and direct else name, subject=trait)


def named(tx: Transaction, trial: Trial, position: int) -> Attempt:
    attempt = trial.attempts[position]
    if attempt.who is None and isinstance(trial, Move) and trial.move in tx.game.terms.plain_moves:
        return replace(attempt, who=tx.player.character or tx.sender.name)
    if attempt.who is None and position == 1 and is_opposed(trial):
        first = tx.name(trial.attempts[0].who)
        if tx.is_narrator or tx.name(None) == first:
            if attempt.check.score is None:
                raise DoubtError(Question(Slot.OPPONENT))
            return replace(attempt, who="")
    return replace(attempt, who=tx.table.name_now(tx.name(attempt.who)))


def check_on_sheet(tx: Transaction, trial: Trial, position: int) -> Check:
    """The attempt's check, with its traits as the sheet names them."""
    attempt = trial.attempts[position]
    check, sheet = attempt.check, tx.sheet(attempt.who)
    _check_numbers(check)
    traits = []
    for trait in check.traits:
        if trait in tx.game.terms.stats or _is_a_counter(tx, trait, sheet):
            raise RefusedError("not_rolled", subject=trait)
        candidates = sheet.matching(trait) if check.score is None else ()
        if len(candidates) > 1:
            raise DoubtError(_which_field(trial, position, trait, candidates))
        traits.append(candidates[0] if candidates else trait)
    return replace(check, traits=tuple(traits))


def _is_a_counter(tx: Transaction, trait: str, sheet: Sheet) -> bool:
    setup = tx.table.setup
    listed = locales.terms(setup.language, setup.game, "counters").values()
    names = (*sheet.seen_counters, *tx.known.counters, *(name for each in listed for name in each))
    is_a_trait = sheet.matching(trait) or trait in tx.game.definition.skills
    return not is_a_trait and trait.casefold() in map(str.casefold, names)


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
