"""How probable a reading must be to be carried out without a question. The bar follows the harm."""

from math import inf

from assistant.requests import NotUnderstood, Question
from assistant.understanding.candidates import READ_OUTS, Intent
from assistant.understanding.clauses.clause import NOT_FACTUAL, Mood
from assistant.understanding.ranking import Ranked

HARMLESS = 0.3  # It reads something out, or is itself a question.
ROLLS = 0.6
CHANGES = 0.7
REWRITES = 0.75  # A sheet, the cast, or a roll already ruled.
OVERHEARD = 0.85
OVERHEARD_IN_A_FIGHT = 0.7  # Orders are then much of what is said.
SUSPECT = 0.93
WHOLLY_READ = 0.1  # Taken off an action's bar when every word is known, and none is left unused.

_MANY_LEFT = 5  # Pieces. In blind evenings, a third of the changes that left so many were amiss.
_ROLLING = (Intent.ROLL, Intent.DICE, Intent.RETRY)
_BEFALLING = (Intent.HARM, Intent.OUT)
_AMENDING = (Intent.CORRECT, Intent.SPEND)
_BY_INTENT = {
    **dict.fromkeys(READ_OUTS, HARMLESS),
    **dict.fromkeys((*_ROLLING, Intent.ANSWER), ROLLS),
    **dict.fromkeys((Intent.SHEET, Intent.CAST, Intent.CORRECT, Intent.MORPH), REWRITES),
    Intent.REVEAL: REWRITES,  # Nobody can take it back.
}
_NOT_A_FACT = ("negated", *(f"mood {it}" for it in NOT_FACTUAL))


def bar_for(option: Ranked) -> float:
    context = option.sentence.context
    wholly_read = option.acts and "whole" in option.cues
    if option.acts and option.intent in _BEFALLING and f"mood {Mood.SUPPOSED}" in option.cues:
        return inf  # However likely, a supposition is asked about.
    is_overheard_amendment = option.intent in _AMENDING and not context.addressed
    if is_overheard_amendment and is_loosely_read(option) and not wholly_read:
        return inf  # After a roll, people talk of it in the very words that would correct it.
    if option.acts and _is_suspect(option):
        return SUSPECT
    if context.addressed and isinstance(option.request, Question | NotUnderstood):
        return HARMLESS
    if context.addressed or option.intent is Intent.ANSWER:
        return _BY_INTENT.get(option.intent, CHANGES) - WHOLLY_READ * wholly_read
    if option.intent in _AMENDING and wholly_read:
        return ROLLS  # It is only listened for in the seconds after a roll, and keeps the die.
    if context.heard and is_loosely_read(option) and not wholly_read:
        return SUSPECT  # A microphone hears all that is said, and most of it is talk.
    if f"mood {Mood.WISHED}" in option.cues:
        return OVERHEARD  # Players weigh their options aloud, the more so in a fight.
    return (OVERHEARD_IN_A_FIGHT if context.fighting else OVERHEARD) - WHOLLY_READ * wholly_read


def is_loosely_read(option: Ranked) -> bool:
    return option.account is not None and len(option.account.unexplained) >= _MANY_LEFT


def _is_suspect(option: Ranked) -> bool:
    """A roll may be asked for as a question, or inside a story. A change seldom is."""
    if not option.cues.isdisjoint(_NOT_A_FACT):
        return True
    is_a_change = option.intent not in _ROLLING
    return is_a_change and (f"mood {Mood.ASKED}" in option.cues or is_loosely_read(option))
