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
from assistant.table.turn import Turn


def words_for(turn: Turn) -> Words:
    setup = turn.table.setup
    return Words(setup.language, setup.game, reveal=turn.secret or turn.sees_hidden)


def drafted(turn: Turn, outcome: Outcome) -> Worded:
    words = words_for(turn)
    draft = word(outcome, words, turn)
    if turn.question is None:
        return draft
    return replace(
        draft,
        text=lines([draft.text, questions.asking(turn.question, words)]),
        speech=f"{draft.speech}\n{questions.asking(turn.question, words.spoken)}",
        facts=draft.facts | {"asks": True},
    )


def delivered(
    turn: Turn, outcome: Outcome, draft: Worded, entry: int, offers: tuple[Offer, ...]
) -> Reply:
    """A secret goes to the confidant alone, and the table hears only that there is one."""
    words = words_for(turn)
    reply = as_reply(draft, words.language)
    if turn.secret and not (turn.message.private and turn.confidant == turn.sender):
        notice = words.draft(draft.kind, "secret.roll" if roll_in(outcome) else "secret.answer")
        facts = {key: value for key, value in draft.facts.items() if key != "asks"}
        public = as_reply(replace(notice, facts=facts), words.language)
        return replace(public, secret=Secret(turn.confidant, draft.text), entry=entry)
    if (call := call_answered(turn)) and roll_in(outcome):
        asking = questions.asking(turn.question, words) if turn.question else ""
        gathering = _gathering(turn, call, words)
        text = lines([gathering.text, asking])
        return replace(reply, text=text, buttons=gathering.buttons, entry=entry, replaces=call.id)
    if (call := call_revised(turn)) and not turn.message.private:
        reply = replace(reply, revision=_gathering(turn, call, words))
    return replace(reply, buttons=_buttons(entry, offers, turn.question, words), entry=entry)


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


def _gathering(turn: Turn, call: Entry, words: Words) -> Reply:
    """The answers that stand, under the button that gathers them."""
    answers = answers_to(turn, call)
    text = rolls.gathered(answers, words) if answers else Text.of(words("ask.who"))
    again = _buttons(call.id, call.deed.offers[:1], None, words)
    return Reply(Kind.TEST, words.language, text, buttons=again, entry=call.id, replaces=call.id)


def _buttons(
    entry: int, offers: tuple[Offer, ...], question: Question | None, words: Words
) -> tuple[Button, ...]:
    return tuple(
        Button(questions.label(offer, question, words), token(entry, position))
        for position, offer in enumerate(offers)
    )
