"""One event being answered, and the messages that it will leave behind."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

import locales
from assistant.channels.telegram import ids
from assistant.channels.telegram.incoming.events import ButtonPress, ChatEvent, Destination
from assistant.channels.telegram.outgoing.messages import (
    Attachment,
    ChartPicture,
    Outgoing,
    PostSubject,
    UrlButton,
    VoiceNote,
    notes,
    notice,
)
from assistant.messages import Button, Kind, Reply, Secret
from assistant.replies.text import Span, Style, Text

HEARD_CHARACTERS = 600


@dataclass
class Response:
    event: ChatEvent
    home: int
    language_of: Callable[[int], str]
    bot_link: str
    title: str = ""  # Of the group whose table it is, when the event is in private.
    messages: list[Outgoing] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)  # Notices given, to be given only once.
    toast: str = ""

    def words(self, key: str, **values: object) -> str:
        return locales.catalogue(self.language_of(self.home), "telegram")(key, **values)

    def tell(
        self, words: str, buttons: tuple[Button, ...] = (), link: UrlButton | None = None
    ) -> None:
        self.messages.append(notice(self.event.place, words, buttons, link))

    def refuse(self, words: str) -> None:
        """A press that fails concerns the presser alone."""
        if isinstance(self.event.content, ButtonPress):
            self.toast = words
        else:
            self.tell(words)

    def link(self) -> UrlButton:
        """Opens the private chat. It grants nothing: whoever follows it is checked."""
        return UrlButton(self.words("telegram.open"), f"{self.bot_link}?start={self.home}")

    def show(self, reply: Reply, *, aloud: bool) -> None:
        place = self.event.place
        asks = reply.kind is Kind.QUESTION or bool(reply.facts.get("asks"))
        subject = PostSubject(self.home, reply.entry, self.event.user, asks)
        text = reply.text
        if reply.heard and reply.replaces is None:
            heard = reply.heard[:HEARD_CHARACTERS] + ("…" if reply.heard[HEARD_CHARACTERS:] else "")
            text = _headed(self.words("telegram.heard", words=heard), text)
        pages = notes(_headed(self.title, text), reply.buttons, reply.replaces)
        self.messages += [Outgoing(place, page, subject) for page in pages]
        if revision := reply.revision:
            pages = notes(revision.text, revision.buttons, revision.replaces)
            self.messages += [Outgoing(place, page, PostSubject(self.home)) for page in pages]
        if reply.secret:
            self._confide(reply.secret, subject)
        if reply.document:
            self.messages.append(Outgoing(place, Attachment(reply.document)))
        if reply.chart:
            self.messages.append(Outgoing(place, ChartPicture(reply.chart, reply.language)))
        if aloud and reply.speech:
            # Results must gather in the written call for a roll: a voice note cannot be edited.
            spoken = replace(subject, entry=None) if reply.kind is Kind.QUESTION else subject
            self.messages.append(Outgoing(place, VoiceNote(reply.speech, reply.language), spoken))

    def _confide(self, secret: Secret, subject: PostSubject) -> None:
        reader = ids.inside(secret.to.id)
        if reader is None or reader < 0:  # The terminal, or an anonymous admin: the group itself.
            self.tell(self.words("telegram.secret.no_reader"))
            return
        waiting = self.words("telegram.secret.waiting", name=secret.to.name)
        meanwhile = notice(self.event.place, waiting, link=self.link())
        subject = replace(subject, user=reader)
        for number, page in enumerate(notes(_headed(self.title or self.event.title, secret.text))):
            self.messages.append(
                Outgoing(Destination(reader), page, subject, True, None if number else meanwhile)
            )


def _headed(heading: str, text: Text) -> Text:
    return Text.of(Span(heading, Style.QUIET), "\n", text) if heading else text
