"""Keeping a hidden score from being worked out by someone who may not read it."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from msgspec.structs import replace

from assistant.requests import Request
from assistant.requests.rolls import Attempt, Correct, Odds, Trial, is_opposed
from assistant.table.actions import odds
from assistant.table.model.characters import Character
from assistant.table.model.events import Ruled
from assistant.table.model.outcomes import Estimated, Outcome
from assistant.table.transaction import Transaction
from rules.rulings import MissingScoreError, RefusedError

_BANDS = ((40, 20), (10, 10), (0, 2))  # From this score up, bands of this width.
_UNBEATABLE_SCORE = 999


def refuse_probes(tx: Transaction, request: Request) -> None:
    """No refusal here depends on the score, or it would be a probe itself."""
    trial = request.trial if isinstance(request, Correct | Odds) else request
    if not isinstance(trial, Trial):
        return
    for position, character, attempt in _hidden_sides(tx, trial):
        if isinstance(request, Odds):
            if not is_opposed(trial):
                raise RefusedError("hidden_odds")
        elif isinstance(request, Correct):
            if _attempts_of(tx, request.entry)[position : position + 1] != (attempt,):
                raise RefusedError("hidden_dice", who=character.name)
        elif attempt.check.declared is not None or _may_need_no_die(tx, trial, attempt):
            raise RefusedError("hidden_dice", who=character.name)


def odds_of(tx: Transaction, trial: Trial) -> Outcome:
    """Against a hidden score, the odds told are those of the middle of its band.

    Rounding the odds would not do: one modifier after another finds where they round the other way.
    """
    exact = odds.of_trial(tx, trial)
    hidden = [character for _, character, _ in _hidden_sides(tx, trial)]
    if not (hidden and isinstance(exact, Estimated)):
        return exact
    blurred = copy(tx)
    for character in hidden:
        sheet = tx.sheet(character.name)
        scores = {trait: _middle_of_band(score) for trait, score in sheet.scores.items()}
        blurred.write(character, replace(sheet, scores=scores))
    coarse = odds.of_trial(blurred, trial)
    assert isinstance(coarse, Estimated)
    return replace(exact, coarse=coarse)


def _hidden_sides(tx: Transaction, trial: Trial) -> Iterator[tuple[int, Character, Attempt]]:
    for position, attempt in enumerate(trial.attempts):
        character = tx.find(tx.table.name_now(attempt.who or tx.player.character or ""))
        if character and not tx.may_read(character):
            yield position, character, attempt


def _attempts_of(tx: Transaction, number: int) -> tuple[Attempt, ...]:
    entry = tx.entry(number)
    roll = tx.latest_ruling(entry).roll if entry else None
    return roll.request.attempts if isinstance(roll, Ruled) else ()


def _may_need_no_die(tx: Transaction, trial: Trial, attempt: Attempt) -> bool:
    """Whether it succeeds with no roll says on which side of a threshold the score is."""
    check = replace(attempt.check, score=_UNBEATABLE_SCORE)
    with suppress(RefusedError, MissingScoreError):
        settings, opposed = tx.table.settings, is_opposed(trial)
        return tx.game.prepared(check, tx.sheet(None), settings, opposed=opposed).automatic
    return False


def _middle_of_band(score: int) -> int:
    width = next(width for lowest, width in _BANDS if abs(score) >= lowest)
    return score - score % width + width // 2
