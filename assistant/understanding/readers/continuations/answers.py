"""Answers to the question that we just asked."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import NeverMind, Question, Request, Several, Slot
from assistant.requests.base import Who
from assistant.requests.campaign import Count, ShowCounters
from assistant.requests.characters import Adjust, SetScores
from assistant.requests.fights import (
    ApplyOffers,
    LiftEffects,
    SetEffect,
)
from assistant.requests.rolls import Attempt, Odds, Roll
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.context import split_number
from assistant.understanding.lexicon.phrases import UNSTATED
from assistant.understanding.lexicon.senses import DETAILS, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.word_classes import classes_of
from assistant.understanding.readers.continuations.amendments import amended
from assistant.understanding.readers.continuations.choices import chosen
from assistant.understanding.readers.rolls.drafts import (
    Draft,
    completed,
    retraited,
    trial_of,
    with_bare,
    with_checks,
    with_trial,
)
from assistant.understanding.readers.rolls.traits import Mention, free_name, mentions, readings
from assistant.understanding.secrecy import PUBLIC, SECRET
from rules.check import Check

_AMOUNTS = Sense.NUMBER | Sense.SCORE | Sense.QUANTITY
_ROLES = {
    "penalty": Sense.MINUS | Sense.PENALTY | Sense.LESS,
    "bonus": Sense.PLUS | Sense.BONUS | Sense.SUM,
    "die": Sense.DECLARED | Sense.DIE_WORD | Sense.ROLL,
    "score": Sense.SCORE | Sense.SCORE_WORD,
}
_STATEMENT = Sense.GAUGE | Sense.SHEET | Sense.FALL | Sense.ENDING | Sense.SUFFER
_TELLING = _AMOUNTS | SIGNED | Sense.TRAIT | Sense.CHARACTER | Sense.YES | Sense.NO


def read_answer(sentence: Sentence) -> Iterator[Candidate]:
    if (question := sentence.context.pending) is None:
        return
    if question.slot is Slot.CONFIRM and isinstance(question.draft, ApplyOffers):
        return  # An offer outlives its question, and has a reader of its own.
    filled = _filled(question, sentence, mentions(sentence))
    if request := filled or _by_rank_or_refusal(question, sentence):
        anchor = (sentence.select(_TELLING) or sentence.pieces)[0]
        yield Candidate(Intent.ANSWER, request, anchor, cues=[f"answers {question.slot}"])


def _filled(question: Question, sentence: Sentence, traits: list[Mention]) -> Request | None:
    match question.slot:
        case Slot.TRAIT:
            return _trait(question, sentence, traits)
        case Slot.CHOICE:
            return chosen(question, sentence)
        case Slot.SCORE:
            return _score(question, sentence, traits)
        case Slot.AUDIENCE if not (traits or sentence.has(DETAILS)):
            return _audience(question, sentence)
        case _ if traits or sentence.has(Sense.DIE | Sense.SLASH):
            return None
        case Slot.WHO | Slot.OPPONENT:
            return _who(question, sentence)
        case Slot.NUMBER:
            said = (role for role, cues in _ROLES.items() if sentence.has(cues))
            return _choice(question, next(said, ""))
        case Slot.MODIFIER:
            return _modifier(question, sentence)
        case Slot.USE:
            return _use(question, sentence)
        case Slot.AMOUNT:
            return _amount(question, sentence)
        case Slot.CONFIRM | Slot.INTENT:
            agreed = Sense.YES in sentence and not sentence.has(DETAILS | Sense.NO | Sense.NOT)
            return (question.draft or question.choices[0].request) if agreed else None
    return None


def _by_rank_or_refusal(question: Question, sentence: Sentence) -> Request | None:
    content = DETAILS | Sense.TRAIT | Sense.CHARACTER | Sense.DIE | Sense.GAUGE | Sense.ATTACK
    if sentence.has(content):
        return None
    for piece in sentence.find(Sense.ORDINAL):
        if piece.number < len(question.choices):
            return question.choices[piece.number].request
    undoes_the_roll = question.slot is Slot.SCORE and Sense.UNDO in sentence
    return NeverMind() if sentence.has(Sense.NO | Sense.SHRUG) and not undoes_the_roll else None


def _choice(question: Question, value: str | int) -> Request | None:
    return next((choice.request for choice in question.choices if choice.value == value), None)


def _audience(question: Question, sentence: Sentence) -> Request | None:
    if sentence.affirmed(Sense.SECRET) or Sense.YES in sentence:
        return _choice(question, SECRET)
    words = {token.word for token in sentence.tokens}
    openly = any("openly" in classes_of(word, sentence.lexicon.language) for word in words)
    return _choice(question, PUBLIC) if openly or sentence.has(Sense.SECRET | Sense.NO) else None


def _use(question: Question, sentence: Sentence) -> Request | None:
    if Sense.YES in sentence and len(question.choices) == 1:
        return question.choices[0].request
    return _choice(question, next((p.value(Sense.USE) for p in sentence.find(Sense.USE)), ""))


def _numbers(sentence: Sentence) -> list[Piece]:
    return [piece for piece in sentence.pieces if piece.among(_AMOUNTS) and not piece.denied]


def _trait(question: Question, sentence: Sentence, traits: list[Mention]) -> Request | None:
    draft = question.draft
    offered = [
        choice
        for choice in question.choices
        if any(choice.value in term for mention in traits for term in mention.terms)
        or any(choice.value in piece.senses[Sense.WEAPON] for piece in sentence.find(Sense.WEAPON))
    ]
    if not isinstance(draft, Draft):
        return offered[0].request if len(offered) == 1 and sentence.is_plain() else None
    if not traits and sentence.context.addressed and (words := sentence.find(Sense.WORD)):
        traits = _bare_trait(words, sentence)
    rollers = {attempt.who or sentence.context.speaker for attempt in trial_of(draft).attempts}
    named = set(names_in(parties(sentence)))
    afresh = sentence.has(Sense.ROLL | Sense.SLASH) and (
        sentence.has(DETAILS) or not isinstance(trial_of(draft), Roll)
    )
    afresh |= isinstance(draft, Odds) and Sense.ORDER in sentence
    helped = sentence.has(Sense.HELPS | Sense.HELPED_BY)
    changes = Sense.HAS_SCORE | Sense.SET | Sense.ODDS | Sense.INTERROGATIVE | Sense.GAUGE
    if afresh or sentence.has(changes) or (named - rollers and not helped):
        return None
    if Sense.VERSUS in sentence and len(traits) == len(trial_of(draft).attempts) == 2:
        for position, mention in enumerate(traits):
            who = trial_of(draft).attempts[position].who
            draft = retraited(draft, mention, readings(mention, who, sentence)[0], position)
        return completed(draft)
    if len(offered) == 1 and not sentence.has(DETAILS):
        return offered[0].request
    if len(traits) > 1 and Sense.OR in sentence:
        return None
    scored = sentence.is_plain() and len(_numbers(sentence)) == 1
    if scored and not traits:
        return completed(
            with_checks(draft, lambda c: replace(c, score=_numbers(sentence)[0].number))
        )
    return amended(draft, sentence, traits, adding=True) if traits or sentence.has(SIGNED) else None


def _bare_trait(words: list[Piece], sentence: Sentence) -> list[Mention]:
    """Asked which skill, a lone word is an abbreviation or a trait in no list."""
    name, last = free_name(words[0], sentence)
    small = Sense.WORD | Sense.PAUSE | Sense.OF | Sense.IN | Sense.ARTICLE | Sense.FILLER
    if len(words) > 1 or not all(piece.among(small) for piece in sentence.pieces):
        return []
    return [Mention(words[0], last, (sentence.lexicon.abbreviated([name]) or (name,),))]


def _score(question: Question, sentence: Sentence, traits: list[Mention]) -> Request | None:
    numbers = _numbers(sentence)
    elsewhere = [m for m in traits if not any(question.subject in term for term in m.terms)]
    other = Sense.DECLARED | Sense.DIE | Sense.ROLL | Sense.SLASH | Sense.SUFFER
    if sentence.game.signed_scores:
        numbers = list(dict.fromkeys([*numbers, *sentence.select(SIGNED)]))
    else:
        other |= SIGNED
    if len(numbers) != 1 or elsewhere or sentence.has(other) or Sense.QUANTITY in numbers[0]:
        return None
    if any(
        question.subject not in piece.senses[Sense.GAUGE] for piece in sentence.find(Sense.GAUGE)
    ):
        return None
    if any(question.subject not in piece.senses[Sense.STAT] for piece in sentence.find(Sense.STAT)):
        return None
    if Sense.ALL in sentence.after(numbers[0], Sense.GLUE):
        return None  # « Deux autres sbires » counts them.
    named = names_in(parties(sentence))
    return SetScores(named[0] if named else question.who, {question.subject: numbers[0].signed})


def _who(question: Question, sentence: Sentence) -> Request | None:
    names = names_in(parties(sentence))
    if not names and (copy := _copy_by_number(question, sentence)):
        return copy
    if not names and sentence.has(Sense.ME | Sense.I) and sentence.is_plain():
        names = (sentence.context.speaker,)
    if not names or (
        (sentence.has(_STATEMENT) or (Sense.SITUATION in sentence and Sense.BE in sentence))
        and Sense.FOR not in sentence
    ):
        return None
    draft = _choice(question, names[0] or "") if len(names) == 1 else None
    if draft is None and question.draft:
        draft = given_to(question.draft, names, last=question.slot is Slot.OPPONENT)
    return amended(draft, sentence, [], adding=True) if isinstance(draft, Draft) else draft


def _copy_by_number(question: Question, sentence: Sentence) -> Request | None:
    """« Le deux », when Sbire 2 is the only choice with that number."""
    numbers = [it.number for it in sentence.tokens if it.number is not None and not it.ordinal]
    if len(numbers) != 1 or sentence.has(_STATEMENT | SIGNED) or not sentence.is_plain(but_for=1):
        return None
    fitting = [it for it in question.choices if split_number(str(it.value))[1] == numbers[0]]
    return fitting[0].request if len(fitting) == 1 else None


def given_to(draft: Request, names: tuple[Who, ...], *, last: bool) -> Request:
    if isinstance(draft, Draft):
        trial = trial_of(draft)
        if isinstance(trial, Roll):
            attempts = [
                Attempt(who, each.check)
                for each in trial.attempts
                for who in ([each.who] if each.who else names)
            ]
        else:
            attempts = list(trial.attempts)
            blanks = [at for at, each in enumerate(attempts) if each.who is None]
            for at, who in zip(blanks[-len(names) :] if last else blanks, names, strict=False):
                attempts[at] = Attempt(who, attempts[at].check)
        return with_trial(draft, replace(trial, attempts=tuple(attempts)))
    if isinstance(draft, Several):
        return Several(tuple(given_to(each, names, last=last) for each in draft.requests))
    if isinstance(draft, Adjust | SetEffect | LiftEffects | Count | ShowCounters):
        return replace(draft, who=names)
    return replace(draft, who=names[0]) if hasattr(draft, "who") else draft


def _modifier(question: Question, sentence: Sentence) -> Request | None:
    if situations := sentence.find(Sense.SITUATION):
        return _choice(question, situations[0].value(Sense.SITUATION))
    offered = [choice.value for choice in question.choices if isinstance(choice.value, int)]
    signs = {1 if value > 0 else -1 for value in offered}
    for sign, cues in ((-1, _ROLES["penalty"]), (1, _ROLES["bonus"])):
        if sentence.has(cues):
            signs = {sign}
    sizes = {piece.number for piece in sentence.pieces if piece.among(SIGNED | _AMOUNTS)}
    values = {sign * size for sign in signs for size in sizes or map(abs, offered)}
    if len(values) != 1:
        return None
    value = values.pop()
    if (listed := _choice(question, value)) or not isinstance(question.draft, Draft):
        return listed
    return completed(with_checks(question.draft, lambda check: with_bare(check, value)))


def _amount(question: Question, sentence: Sentence) -> Request | None:
    draft, numbers = question.draft, _numbers(sentence)
    if isinstance(draft, Draft) and sentence.has(SIGNED | Sense.SITUATION):
        return amended(
            with_checks(draft, lambda check: _counted(check, 0)), sentence, [], adding=True
        )
    lone = sentence.find(Sense.INDEFINITE) if sentence.is_plain() else []
    if len(numbers or lone) != 1:
        return None
    if sentence.has(Sense.OTHER_TIME):
        return question  # « 30 secondes » is no count of minutes.
    amount = numbers[0].number if numbers else 1
    if isinstance(draft, Draft):
        return completed(with_checks(draft, lambda check: _counted(check, amount)))
    return replace(draft, amount=amount) if isinstance(draft, Adjust) else None


def _counted(check: Check, count: int) -> Check:
    stated = [each for each in check.modifiers if each.count != UNSTATED]
    unstated = [replace(each, count=count) for each in check.modifiers if each.count == UNSTATED]
    return replace(check, modifiers=(*stated, *(unstated if count else ())))
