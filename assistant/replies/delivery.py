"""From a result to its reply: the words, the question, the buttons and the private part."""

from msgspec.structs import replace

from assistant.messages import Button, Kind, Reply, Secret
from assistant.replies import questions, rolls
from assistant.replies.offers import reminder
from assistant.replies.speech import speakable
from assistant.replies.text import Text
from assistant.replies.wording import word
from assistant.replies.words import Worded, Words, lines, quiet
from assistant.requests import Question
from assistant.table.model.campaign import Noted
from assistant.table.model.outcomes import Whispered, roll_in
from assistant.table.model.result import ButtonOffer, Result, RollCall, button_token


def word_result(result: Result) -> Worded:
    """The outcome and its question, for whoever may read them."""
    words = _words_for(result)
    worded = word(result.outcome, words)
    if prepared := result.prepared:
        note = words("backstage.prepared", who=words.listing(prepared), one=prepared[0])
        worded = _with_aside(worded, note)
    if result.shows_through:
        worded = _with_aside(worded, words("backstage.shows_through"))
    if result.left_aside:
        note = words("trouble.left_aside", words=questions.quoted(result.left_aside, words))
        worded = _with_line(worded, note, aloud=note)
    if result.reminder:
        worded = _with_aside(worded, reminder(result.reminder, words))
    if result.question is None:
        return worded
    asking = questions.asking(result.question, words)
    worded = _with_line(worded, asking, aloud=questions.asking(result.question, words.spoken))
    return replace(worded, facts=worded.facts | {"asks": True})


def delivered(result: Result, worded: Worded, entry: int) -> Reply:
    """`entry` is the result's place in the journal, to which its buttons lead."""
    words, call = _words_for(result), result.call
    if recipient := result.audience.recipient:
        facts = {name: value for name, value in worded.facts.items() if name != "asks"}
        notice = as_reply(
            replace(_notice(result, words), kind=worded.kind, facts=facts), words.language
        )
        secret = _with_displacement(Secret(recipient, worded.text), result, words)
        return replace(notice, secret=secret, entry=entry)
    reply = replace(as_reply(worded, words.language), entry=entry)
    if result.announcement:
        told = word(result.announcement, replace(words, reveal=False))
        reply = replace(reply, announcement=told.text)
    reply = replace(reply, secret=_with_displacement(_private_copy(result, words), result, words))
    if call and call.just_answered:
        asking = questions.asking(result.question, words) if result.question else ""
        gathering = _gathering(call, words)
        text = lines([gathering.text, asking])
        return replace(reply, text=text, buttons=gathering.buttons, replaces=call.entry)
    buttons = _buttons(entry, result.offers, result.question, words)
    return replace(reply, buttons=buttons, revision=_gathering(call, words) if call else None)


def as_reply(worded: Worded, language: str) -> Reply:
    speech = speakable(worded.speech, language)
    return Reply(
        worded.kind,
        language,
        worded.text,
        speech,
        document=worded.document,
        chart=worded.chart,
        facts=worded.facts,
    )


def error(message: str, language: str) -> Reply:
    return as_reply(Worded(Kind.ERROR, Text.of(message), message), language)


def _words_for(result: Result) -> Words:
    return Words(result.language, result.game, reveal=result.audience.reveal)


def _with_line(worded: Worded, line: str, *, aloud: str) -> Worded:
    return replace(worded, text=lines([worded.text, line]), speech=f"{worded.speech}\n{aloud}")


def _with_aside(worded: Worded, aside: str) -> Worded:
    """It is written small, and not spoken."""
    return replace(worded, text=lines([worded.text, quiet(aside)]))


def _private_copy(result: Result, words: Words) -> Secret | None:
    """The outcome with its hidden figures, if it has any."""
    if (reader := result.audience.copy_to) is None:
        return None
    in_full = word(result.outcome, replace(words, reveal=True)).text
    tells_more = in_full != word(result.outcome, words).text
    return Secret(reader, in_full, is_copy=True) if tells_more else None


def _with_displacement(secret: Secret | None, result: Result, words: Words) -> Secret | None:
    """With the notice that a name prepared backstage was taken.

    A reply has one private reader. Between two, a secret result comes first, then the notice: the
    figures of a copy can be asked for again.
    """
    if (moved := result.displaced) is None:
        return secret
    notice = Text.of(words("backstage.displaced", old=moved.old, new=moved.new))
    if secret and secret.to.id == moved.author.id:
        return replace(secret, text=lines([secret.text, notice]))
    return secret if secret and not secret.is_copy else Secret(moved.author, notice, is_copy=True)


def _notice(result: Result, words: Words) -> Worded:
    """All that the others learn of a secret."""
    if isinstance(result.outcome, Whispered):
        return words.worded(Kind.INFO, "whisper.sent", who=result.outcome.recipient.name)
    if isinstance(result.outcome, Noted):
        return words.worded(Kind.INFO, "note.kept_secret")
    return words.worded(Kind.INFO, "secret.roll" if roll_in(result.outcome) else "secret.answer")


def _gathering(call: RollCall, words: Words) -> Reply:
    """The answers that stand, under the button that gathers them."""
    text = rolls.gathered(call.answers, words) if call.answers else Text.of(words("ask.who"))
    again = _buttons(call.entry, (call.offer,), None, words)
    return Reply(
        Kind.TEST, words.language, text, buttons=again, entry=call.entry, replaces=call.entry
    )


def _buttons(
    entry: int, offers: tuple[ButtonOffer, ...], question: Question | None, words: Words
) -> tuple[Button, ...]:
    return tuple(
        Button(questions.label(offer, question, words), button_token(entry, position))
        for position, offer in enumerate(offers)
    )
