"""From a worded outcome to the reply: its question, its buttons, and who may read it."""

from msgspec.structs import replace

from assistant.messages import Button, Kind, Reply, Secret
from assistant.replies import questions, rolls
from assistant.replies.speech import speakable
from assistant.replies.text import Text
from assistant.replies.wording import word
from assistant.replies.words import Worded, Words, lines
from assistant.requests import Question
from assistant.table.actions.buttons import answers_to, call_answered, call_revised, token
from assistant.table.model.outcomes import Outcome, roll_in
from assistant.table.storage.journal import Entry, Offer
from assistant.table.transaction import Transaction


def words_for(tx: Transaction) -> Words:
    setup = tx.table.setup
    return Words(setup.language, setup.game, reveal=tx.secret or tx.sees_hidden)


def drafted(tx: Transaction, outcome: Outcome) -> Worded:
    words = words_for(tx)
    draft = word(outcome, words, tx)
    if tx.question is None:
        return draft
    return replace(
        draft,
        text=lines([draft.text, questions.asking(tx.question, words)]),
        speech=f"{draft.speech}\n{questions.asking(tx.question, words.spoken)}",
        facts=draft.facts | {"asks": True},
    )


def delivered(
    tx: Transaction, outcome: Outcome, draft: Worded, entry: int, offers: tuple[Offer, ...]
) -> Reply:
    """A secret goes to the confidant alone, and the table hears only that there is one."""
    words = words_for(tx)
    reply = as_reply(draft, words.language)
    if tx.secret and not (tx.message.private and tx.confidant == tx.sender):
        notice = words.draft(draft.kind, "secret.roll" if roll_in(outcome) else "secret.answer")
        facts = {key: value for key, value in draft.facts.items() if key != "asks"}
        public = as_reply(replace(notice, facts=facts), words.language)
        return replace(public, secret=Secret(tx.confidant, draft.text), entry=entry)
    if (call := call_answered(tx)) and roll_in(outcome):
        asking = questions.asking(tx.question, words) if tx.question else ""
        gathering = _gathering(tx, call, words)
        text = lines([gathering.text, asking])
        return replace(reply, text=text, buttons=gathering.buttons, entry=entry, replaces=call.id)
    if (call := call_revised(tx)) and not tx.message.private:
        reply = replace(reply, revision=_gathering(tx, call, words))
    return replace(reply, buttons=_buttons(entry, offers, tx.question, words), entry=entry)


def as_reply(draft: Worded, language: str) -> Reply:
    speech = speakable(draft.speech, language)
    return Reply(
        draft.kind,
        language,
        draft.text,
        speech,
        document=draft.document,
        chart=draft.chart,
        facts=draft.facts,
    )


def error(message: str, language: str) -> Reply:
    return as_reply(Worded(Kind.ERROR, Text.of(message), message), language)


def _gathering(tx: Transaction, call: Entry, words: Words) -> Reply:
    """The answers that stand, under the button that gathers them."""
    answers = answers_to(tx, call)
    text = rolls.gathered(answers, words) if answers else Text.of(words("ask.who"))
    again = _buttons(call.id, call.body.offers[:1], None, words)
    return Reply(Kind.TEST, words.language, text, buttons=again, entry=call.id, replaces=call.id)


def _buttons(
    entry: int, offers: tuple[Offer, ...], question: Question | None, words: Words
) -> tuple[Button, ...]:
    return tuple(
        Button(questions.label(offer, question, words), token(entry, position))
        for position, offer in enumerate(offers)
    )
