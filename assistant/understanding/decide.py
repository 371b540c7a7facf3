"""Carry out the likeliest reading, ask, or say what cannot be done."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from assistant.requests import (
    Chatter,
    Choice,
    NotUnderstood,
    Question,
    Remarks,
    Request,
    Slot,
    Trouble,
)
from assistant.requests.rulebook import AskRule
from assistant.understanding.bars import HARMLESS, bar_for, is_loosely_read
from assistant.understanding.candidates import Intent
from assistant.understanding.leftovers import left_aside
from assistant.understanding.lexicon.senses import SIGNED, Sense
from assistant.understanding.lexicon.sentence import any_among
from assistant.understanding.pronouns import with_antecedent
from assistant.understanding.ranking import Ranked
from assistant.understanding.readers import rulebook
from assistant.understanding.secrecy import as_secret_as_asked

WORTH_ASKING = 0.15

_TROUBLES = {
    Intent.UNSERVED: Trouble.UNSERVED,
    Intent.SUPPOSE: Trouble.NOT_AN_ORDER,
    Intent.TALK: Trouble.NO_REQUEST,
}
_MOST_CHOICES = 3
_WITH_FIGURES = (Intent.ROLL, Intent.DICE, Intent.CORRECT, Intent.HARM)
_DECISIVE = SIGNED | Sense.DIE | Sense.DECLARED | Sense.TARGET | Sense.CHARACTER


class Decision(Struct, frozen=True):
    request: Request
    chosen: Ranked | None = None  # None if no reading was good enough.
    remarks: Remarks = Remarks()


def decide(options: Sequence[Ranked]) -> Decision:
    """The options may come from several transcripts of one sound."""
    options = _merged(options)
    best = options[0]
    if not best.sentence.context.addressed and _is_no_order(best.request):
        return Decision(Chatter())  # Nobody asked us, so there is nothing to refuse or to guess.
    if best.request is not None and _support(best, options) >= bar_for(best):
        return _carrying_out(best, options)
    if not best.sentence.context.addressed:
        return Decision(Chatter())
    near = [option for option in options if option.probability >= WORTH_ASKING]
    readable = [option for option in near if _is_an_offer(option)][:_MOST_CHOICES]
    rule = next(
        (it for it in near if it.intent is Intent.RULE and it.probability >= HARMLESS), None
    )
    if rule and not (readable and readable[0].probability > rule.probability):
        answer = rulebook.read_question(rule.sentence.text, rule.sentence.context)
        if isinstance(answer, AskRule) or rule is best:
            return Decision(answer, rule, Remarks(rival=_rival(rule, options)))
    if readable:
        return Decision(_which(readable))
    trouble = _TROUBLES.get(best.intent, Trouble.UNREAD)
    return Decision(NotUnderstood(trouble, topic=best.intent))


def _carrying_out(best: Ranked, options: list[Ranked]) -> Decision:
    """What it leaves aside is named: beforehand, if that could change a roll or an amount."""
    aside = left_aside(best, options)
    words = tuple(map(best.sentence.words, aside))
    if best.intent in _WITH_FIGURES and any_among(aside, _DECISIVE):
        return Decision(Question(Slot.CONFIRM, _request(best), left_aside=words), best)
    tentative = not best.sentence.context.addressed and is_loosely_read(best)
    return Decision(_request(best), best, Remarks(words, _rival(best, options), tentative))


def _is_no_order(request: Request | None) -> bool:
    asks_what_is_wanted = isinstance(request, Question) and request.slot is Slot.INTENT
    return asks_what_is_wanted or isinstance(request, NotUnderstood)


def _merged(options: Sequence[Ranked]) -> list[Ranked]:
    """Readings that come to the same request back each other up."""
    merged: list[Ranked] = []
    meanings: list[Request | Intent] = []  # A request may hold a dict, so it cannot be a key.
    for option in sorted(options, key=lambda option: -option.probability):
        meaning = option.intent if option.request is None else option.request
        if meaning in meanings:
            merged[meanings.index(meaning)].probability += option.probability
        else:
            merged.append(replace(option))
            meanings.append(meaning)
    return sorted(merged, key=lambda option: -option.probability)


def _support(best: Ranked, options: list[Ranked]) -> float:
    """Readings of one intent do not weaken each other: a question could not tell them apart."""
    alike = sum(it.probability for it in options if it.intent is best.intent and it.acts)
    leads = best.acts and best.probability >= alike / 2
    return alike if leads else best.probability


def _request(option: Ranked) -> Request:
    assert option.request is not None
    request = with_antecedent(option.request, option.sentence)
    secret = as_secret_as_asked(request, option.sentence)
    # A read-out shows the table nothing that is hidden from it, so a doubt needs no question.
    became_a_question = isinstance(secret, Question) and not isinstance(request, Question)
    return request if became_a_question and option.intent is Intent.SHOW else secret


def _is_an_offer(option: Ranked) -> bool:
    idle = option.intent is Intent.TALK or isinstance(option.request, Question | NotUnderstood)
    return option.request is not None and not idle


def _which(readable: list[Ranked]) -> Question:
    by_intent = {option.intent: _request(option) for option in reversed(readable)}
    choices = tuple(Choice(intent, request) for intent, request in reversed(by_intent.items()))
    return Question(Slot.INTENT, None, choices)


def _rival(chosen: Ranked, options: list[Ranked]) -> Choice | None:
    """When a rule and a roll compete, one is given and the other offered."""
    wanted = {Intent.RULE: Intent.ROLL, Intent.ROLL: Intent.RULE}.get(chosen.intent)
    rival = next((it for it in options if it.intent is wanted), None)
    if rival is None or rival.probability < WORTH_ASKING:
        return None
    if rival.acts:
        return Choice(rival.intent, _request(rival))
    answer = rulebook.read_question(rival.sentence.text, rival.sentence.context)
    return Choice(rival.intent, answer) if chosen.acts and isinstance(answer, AskRule) else None
