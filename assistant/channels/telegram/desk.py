"""Answers an event: itself when it is about Telegram, else through the assistant."""

import logging
import re
import time

from msgspec.structs import replace
from telegram import Bot
from telegram.error import TelegramError

from assistant.channels.telegram import commands, ids, lobby
from assistant.channels.telegram.access import Access, RateLimit
from assistant.channels.telegram.courier import Courier
from assistant.channels.telegram.events import (
    Call,
    Command,
    Event,
    Joined,
    Picture,
    Pressed,
    Upload,
    Words,
)
from assistant.channels.telegram.ledger import Ledger
from assistant.channels.telegram.letters import ClearButtons, Letter, Subject
from assistant.channels.telegram.relay import Relay, TooLargeError
from assistant.channels.telegram.settings import TelegramSettings
from assistant.channels.telegram.visit import Visit
from assistant.messages import Kind, Reply
from assistant.replies.text import Text

log = logging.getLogger(__name__)


class Desk:
    def __init__(
        self,
        bot: Bot,
        ledger: Ledger,
        access: Access,
        relay: Relay,
        courier: Courier,
        settings: TelegramSettings,
    ) -> None:
        self._bot, self._ledger, self._access = bot, ledger, access
        self._relay, self._courier, self._settings = relay, courier, settings
        self._lobby = lobby.Lobby(ledger, access)
        self._rate = RateLimit(settings.requests_per_minute)

    async def settle(self, event: Event) -> None:
        """Cut short at any point, this can run again: the assistant repeats its stored answer."""
        home = self._ledger.home_of(event.place.chat)
        visit = Visit(event, home, self._relay.language, self._bot.link)
        if event.place.private:
            self._courier.carry(self._ledger.release(event.place.chat))
        try:
            await self._attend(visit)
        except Exception:
            log.exception("A request in chat %d failed", event.place.chat)
            if event.call is not Call.OVERHEARD:
                visit.refuse(visit.words("telegram.failed"))
        self._courier.carry(self._ledger.settle([event.key, *visit.marks], visit.letters))
        if isinstance(event.content, Pressed):
            self._courier.toast(event.content.query, visit.toast)

    async def _attend(self, visit: Visit) -> None:
        event = visit.event
        visit.home = await self._access.home_of(event)
        speaker = event.user or event.place.chat
        if not (event.place.private or self._access.serves(visit.home)):
            if event.call is not Call.OVERHEARD:
                self._tell_once(visit, "telegram.reserved", since=0, chat=event.place.chat)
        elif isinstance(event.content, Joined):
            if not event.place.private:
                await self._greet(visit)
        elif self._rate.exceeded(speaker, event.date):
            if self._relay.is_request(event, visit.home):
                self._slow_down(visit, speaker)
        elif isinstance(event.content, Picture):
            self._tell_once(visit, "telegram.picture", since=event.date - 60)  # Once for an album.
        else:
            await (self._in_private(visit) if event.place.private else self._in_group(visit))
            if visit.letters or isinstance(event.content, Upload | Pressed):
                self._rate.count(speaker, event.date)

    async def _in_group(self, visit: Visit) -> None:
        match visit.event.content:
            case Command(commands.START):
                await self._greet(visit)
            case Command(name) if name in commands.PRIVATE:
                self._note_player(visit)
                visit.tell(visit.words("telegram.private"), link=visit.link())
            case _:
                await self._play(visit, self._subject(visit.event))

    async def _in_private(self, visit: Visit) -> None:
        event, user = visit.event, visit.event.place.chat
        match event.content:
            case Command(commands.START, rest) if home := ids.parse(rest):
                await self._lobby.choose(visit, user, home)
            case Command(commands.START):
                visit.tell(visit.words("telegram.welcome"))
            case Command(name) if name in commands.PRIVATE:
                await self._lobby.menu(visit, user)
            case Pressed(_, token, request) if home := lobby.chosen_by(token):
                if await self._lobby.choose(visit, user, home):
                    visit.letters.append(Letter(event.place, ClearButtons()))
                    await self._resume(visit, request)
            case _:
                subject = self._subject(event)
                if await self._lobby.seat(visit, user, subject.home if subject else None):
                    await self._play(visit, subject)

    async def _resume(self, visit: Visit, request: Event | None) -> None:
        """Carry out what was said before we asked which table it was for."""
        if request is None or self._ledger.settled_at(mark := f"resumed:{request.key}"):
            return
        if not _is_among(request, commands.PRIVATE):
            visit.event = replace(request, date=visit.event.date)
            visit.marks.append(mark)
            await self._play(visit, None)

    async def _play(self, visit: Visit, subject: Subject | None) -> None:
        event = visit.event
        if time.time() - event.date > 60 * self._settings.late_after_minutes:
            reply = self._relay.recall(event, visit.home)
            if reply is None and self._relay.is_request(event, visit.home):
                self._tell_once(visit, "telegram.late", since=event.date)
        else:
            reply = await self._ask(visit, subject.entry if subject else None)
        if reply is None or reply.kind is Kind.SILENCE or _is_reaction(event, subject, reply):
            return
        self._note_player(visit)
        pressed = isinstance(event.content, Pressed)
        if pressed and reply.kind in (Kind.ERROR, Kind.UNKNOWN):
            visit.refuse(reply.text.plain())
            return
        if _is_among(event, commands.HELP) and not event.place.private:
            reply = replace(reply, text=Text.of(reply.text, "\n\n", visit.words("telegram.help")))
        visit.show(reply, aloud=self._settings.voice_replies and reply.heard is not None)
        own_question = subject and subject.asks and subject.user == event.user
        if pressed and own_question and reply.replaces is None and reply.kind is not Kind.QUESTION:
            visit.letters.append(Letter(event.place, ClearButtons()))

    async def _ask(self, visit: Visit, about: int | None) -> Reply | None:
        try:
            return await self._relay.answer(visit.event, visit.home, about)
        except TooLargeError as error:
            refusal = visit.words("telegram.file.too_large", megabytes=error.limit // 10**6)
        except TelegramError as error:
            log.warning("A file of chat %d was not fetched: %s", visit.event.place.chat, error)
            refusal = visit.words("telegram.file.missing")
        if visit.event.call is not Call.OVERHEARD:
            visit.refuse(refusal)
        return None

    def _subject(self, event: Event) -> Subject | None:
        if event.about is None:
            return None
        return self._ledger.subject(event.place.chat, event.about, event.user)

    async def _greet(self, visit: Visit) -> None:
        hears_all = await self._access.hears_all(visit.home)
        key = "telegram.hello.sees_all" if hears_all else "telegram.hello.privacy"
        visit.tell(visit.words(key, bot=self._bot.username))

    def _note_player(self, visit: Visit) -> None:
        event = visit.event
        if event.user:
            self._ledger.note_player(event.user, visit.home, visit.title or event.title)

    def _slow_down(self, visit: Visit, speaker: int) -> None:
        since, limit = visit.event.date - 60, self._settings.requests_per_minute
        self._tell_once(visit, "telegram.too_fast", since, speaker, limit=limit)

    def _tell_once(
        self, visit: Visit, key: str, since: float, whom: int | None = None, **values: object
    ) -> None:
        mark = f"{key}:{whom or visit.event.place.chat}"
        told = self._ledger.settled_at(mark)
        if told is None or told < since or isinstance(visit.event.content, Pressed):
            visit.marks.append(mark)
            visit.refuse(visit.words(key, **values))


def _is_among(event: Event, names: tuple[str, ...]) -> bool:
    return isinstance(event.content, Command) and event.content.name in names


def _is_reaction(event: Event, subject: Subject | None, reply: Reply) -> bool:
    """People reply to a result to cheer or groan. Only a number or a question is owed an answer."""
    to_result = event.call is Call.REPLY and subject is not None and not subject.asks
    words = event.content.text if isinstance(event.content, Words) else reply.heard or ""
    return to_result and reply.kind is Kind.UNKNOWN and not re.search(r"[\d?]", words)
