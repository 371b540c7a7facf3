"""The response to one event, as it is built: the messages to send, and a button's toast."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

import locales
from assistant.channels.telegram.incoming.events import ButtonPress, ChatEvent, Destination
from assistant.channels.telegram.outgoing.messages import (
    Attachment,
    ChartPicture,
    Outgoing,
    PostSubject,
    UrlButton,
    VoiceNote,
)
from assistant.channels.telegram.outgoing.pages import (
    announcements,
    headed,
    html_pages,
    notice,
    private_pages,
)
from assistant.messages import Button, Kind, Reply, Secret
from assistant.replies.text import Text

HEARD_CHARACTERS = 600
UPLOAD_BYTES = 50_000_000  # The most that Telegram takes from a bot.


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
    changed_table: bool = False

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

    def announce(self, text: Text, homes: Iterable[int]) -> None:
        self.messages += announcements(text, homes)

    def link(self) -> UrlButton:
        """Opens the private chat. It grants nothing: whoever follows it is checked."""
        return UrlButton(self.words("telegram.open"), f"{self.bot_link}?start={self.home}")

    def show(self, reply: Reply, *, aloud: bool) -> None:
        """All of the reply but its secret."""
        place, subject, text = self.event.place, self._subject(reply), reply.text
        if reply.heard and reply.replaces is None:
            heard = reply.heard[:HEARD_CHARACTERS] + ("…" if reply.heard[HEARD_CHARACTERS:] else "")
            text = headed(self.words("telegram.heard", words=heard), text)
        pages = html_pages(headed(self.title, text), reply.buttons, reply.replaces)
        self.messages += [Outgoing(place, page, subject) for page in pages]
        if revision := reply.revision:
            pages = html_pages(revision.text, revision.buttons, revision.replaces)
            self.messages += [Outgoing(place, page, PostSubject(self.home)) for page in pages]
        if reply.document:
            self._attach(Attachment(reply.document), reply.document.name)
        if reply.chart:
            self._attach(ChartPicture(reply.chart, reply.language), self.words("telegram.chart"))
        if aloud and reply.speech:
            # Results must gather in the written call for a roll: a voice note cannot be edited.
            spoken = replace(subject, entry=None) if reply.kind is Kind.QUESTION else subject
            self.messages.append(Outgoing(place, VoiceNote(reply.speech, reply.language), spoken))

    def confide(self, reply: Reply, secret: Secret, reader: int, home: int, invite: bool) -> None:
        """`home` is the reader's own way to the table. `invite`: say so if the secret must wait."""
        subject = replace(self._subject(reply), home=home, user=reader)
        pages = private_pages(headed(self.title or self.event.title, secret.text), subject, reader)
        if invite and pages:
            pages[0] = replace(pages[0], fallback=(self._invitation(secret.to.name),))
        self.messages += pages

    def _invitation(self, name: str) -> Outgoing:
        place = self.event.place
        if place.private:
            return notice(place, self.words("telegram.secret.held", name=name, link=self.bot_link))
        return notice(place, self.words("telegram.secret.waiting", name=name), link=self.link())

    def _attach(self, content: Attachment | ChartPicture, name: str) -> None:
        """A group may forbid files or pictures: whoever asked then gets it in private."""
        place, user = self.event.place, self.event.user
        if isinstance(content, Attachment) and len(content.document.content) > UPLOAD_BYTES:
            self.tell(self.words("telegram.file.refused", name=name))
            return
        subject = PostSubject(self.home, user=user)
        if place.private or user is None:
            fallback = [notice(place, self.words("telegram.file.refused", name=name))]
        else:
            moved = self.words("telegram.file.in_private", name=name)
            fallback = [
                notice(place, moved, link=self.link()),
                Outgoing(Destination(user), content, subject, waits=True),
            ]
        self.messages.append(Outgoing(place, content, subject, fallback=tuple(fallback)))

    def _subject(self, reply: Reply) -> PostSubject:
        asks = reply.kind is Kind.QUESTION or bool(reply.facts.get("asks"))
        return PostSubject(self.home, reply.entry, self.event.user, asks)
