"""What may be carried out when nobody spoke to us. All else gets silence."""

from assistant.requests import NotUnderstood, Request
from assistant.requests.fights import StartFight
from assistant.requests.rolls import Attack, Roll, Spend
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.lexicon.senses import ORDERING, Sense
from assistant.understanding.lexicon.sentence import Sentence

_SECONDS_TO_CORRECT = 15
_LINES_IN_A_LIST = 6  # Such as our own help, quoted.


def may_be_overheard(candidate: Candidate, sentence: Sentence) -> bool:
    context, request = sentence.context, candidate.request
    if isinstance(request, NotUnderstood) or sentence.text.strip().count("\n") >= _LINES_IN_A_LIST:
        return False
    match candidate.intent:
        case Intent.ROLL if _is_a_bare_figure(request, sentence):
            return False
        case Intent.ROLL:
            return context.fighting or not isinstance(request, Attack)
        case Intent.DICE | Intent.RETRY | Intent.ANSWER:
            return True
        case Intent.SPEND if not _changes_the_roll(request, sentence):
            return False
        case Intent.CORRECT | Intent.SPEND:
            roll = context.table_roll()
            return roll is not None and roll.seconds_ago <= _SECONDS_TO_CORRECT
        case Intent.FIGHT:
            starts = isinstance(request, StartFight)
            return Sense.NEXT_TURN in candidate.anchor if context.fighting else starts
        case Intent.HARM:
            return context.fighting and (Sense.CHARACTER in sentence or bool(context.last_harm))
    return False


def _is_a_bare_figure(request: Request, sentence: Sentence) -> bool:
    """« Niveau 12 » reads as a score to roll under, with no word that asks for a roll."""
    no_trait = isinstance(request, Roll) and not any(it.check.traits for it in request.attempts)
    return no_trait and Sense.SCORE in sentence and not sentence.has(ORDERING)


def _changes_the_roll(request: Request, sentence: Sentence) -> bool:
    """« Audace, j'inverse » is a correction too."""
    use = sentence.game.uses.get(request.use or "") if isinstance(request, Spend) else None
    return use is not None and use.after_roll
