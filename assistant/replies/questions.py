"""Questions, buttons, refusals, and what was not understood."""

from collections.abc import Iterable

import locales
from assistant import limits
from assistant.messages import Kind
from assistant.plain_text import capitalised
from assistant.replies import rulebook
from assistant.replies.proposals import proposal
from assistant.replies.text import Text
from assistant.replies.words import MINUS, Worded, Words, signed
from assistant.requests import Choice, NotUnderstood, Question, Slot, Trouble
from assistant.requests.campaign import Advance, Resleeve
from assistant.requests.characters import Adjust
from assistant.requests.fights import ApplyOffers, SetEffect
from assistant.requests.rolls import Spend
from assistant.requests.table import ChooseGame, Undo
from assistant.table.model.result import ButtonOffer, Purpose
from rules.rulings import RefusedError

_REFUSED = (
    Trouble.TOO_LONG,
    Trouble.TOO_MANY_TESTS,
    Trouble.ABSURD_NUMBER,
    Trouble.BAD_DICE,
    Trouble.NO_LAST_ROLL,
)
_QUOTED_CHARACTERS = 60


def asking(question: Question, words: Words) -> str:
    slot, subject = question.slot, words.term(question.subject)
    keys = [f"ask.{slot}"]
    if question.who:
        keys.insert(0, f"ask.{slot}.named")
    if question.choices:
        keys.insert(0, f"ask.{slot}.among")
    match slot:
        case Slot.AMOUNT if not subject:
            keys = ["ask.amount.of_what"]
        case Slot.AMOUNT:
            keys.insert(0, f"ask.amount.{question.subject}")
        case Slot.CONFIRM if question.left_aside:
            keys, subject = ["ask.confirm.without"], quoted(question.left_aside, words)
        case Slot.CONFIRM if isinstance(question.draft, ChooseGame) and not subject:
            keys = ["ask.confirm.game"]
            subject = locales.name_of(words.language, question.draft.game, "game", "name")
        case Slot.CONFIRM if subject:
            keys, subject = ["ask.confirm.heard"], question.subject.rstrip(".")
        case Slot.CONFIRM if isinstance(question.draft, Undo):
            keys, subject = ["ask.confirm.undo"], str(question.draft.steps)
        case Slot.CONFIRM if isinstance(question.draft, Adjust | ApplyOffers | SetEffect):
            keys = ["ask.confirm.offer"]
        case Slot.CONFIRM if isinstance(question.draft, Advance):
            keys, subject = ["ask.confirm.price"], str(question.draft.price)
        case Slot.CONFIRM if isinstance(question.draft, Resleeve):
            keys = ["ask.confirm.morph"]
        case Slot.TRAIT if question.subject:
            keys.insert(0, f"ask.{question.subject}")
        case Slot.NUMBER:
            subject = subject.replace("-", MINUS)
    options = words.listing((_option(slot, each, words) for each in question.choices), "or")
    return capitalised(words.first(keys, options=options, who=question.who, subject=subject))


def quoted(said: Iterable[str], words: Words) -> str:
    return words.listing(words("quoted", words=each[:_QUOTED_CHARACTERS]) for each in said)


def label(offer: ButtonOffer, question: Question | None, words: Words) -> str:
    match offer:
        case ButtonOffer(Purpose.TOPIC, request, title):
            return str(title) or rulebook.label(request, words)
        case ButtonOffer(Purpose.CHOICE, _, value) if question:
            return _choice(question.slot, value, words)
        case ButtonOffer(Purpose.RIVAL, _, intent):
            return capitalised(words(f"choice.{intent}"))
        case ButtonOffer(Purpose.TEST, _, move):
            return capitalised(words.name("moves", str(move)))
        case ButtonOffer(Purpose.SPEND, Spend(who), use):
            return words("button.spend", who=who, use=words.name("uses", str(use)))
    return words(f"button.{offer.purpose}")


def refused(refusal: RefusedError, words: Words) -> Worded:
    subject = words.term(refusal.subject)[:_QUOTED_CHARACTERS]
    who, number = refusal.who[:_QUOTED_CHARACTERS], words.grouped(refusal.number)
    key = f"refused.{refusal.reason}"
    return words.worded(Kind.ERROR, key, who=who, subject=subject, number=number)


def not_understood(request: NotUnderstood, words: Words) -> Worded:
    keys = [f"trouble.{request.trouble}"]
    if request.subject:
        keys.insert(0, f"{keys[0]}.quoted")
    said = words.first(
        keys,
        subject=request.subject[:_QUOTED_CHARACTERS],
        longest=words.grouped(limits.MESSAGE_CHARACTERS),
        most_tests=limits.REPEATED_TESTS,
        largest=limits.LARGEST_NUMBER,
    )
    example = words.first([f"example.{request.topic}"]) if request.trouble is Trouble.UNREAD else ""
    text = f"{said} {words('trouble.nearest', nearest=example)}" if example else said
    return Worded(Kind.ERROR if request.trouble in _REFUSED else Kind.UNKNOWN, Text.of(text), said)


def _option(slot: Slot, choice: Choice, words: Words) -> str:
    described = proposal(choice.request, words) if slot is Slot.INTENT else ""
    return described or _choice(slot, choice.value, words)


def _choice(slot: Slot, value: str | int, words: Words) -> str:
    if isinstance(value, int):
        return signed(value) if slot is Slot.MODIFIER else str(value)
    if slot in (Slot.NUMBER, Slot.INTENT, Slot.AUDIENCE, Slot.VERSION):
        return words(f"choice.{value}")
    return value if slot in (Slot.WHO, Slot.OPPONENT) else words.term(value)
