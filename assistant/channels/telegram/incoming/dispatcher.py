"""Answers an event: itself when it is about Telegram, else through the assistant."""

import logging
import re
import time

from msgspec.structs import replace
from telegram import Bot
from telegram.error import TelegramError

from assistant.channels.telegram import commands, ids
from assistant.channels.telegram.incoming import private_chats
from assistant.channels.telegram.incoming.access import RateLimit, TableAccess
from assistant.channels.telegram.incoming.events import (
    Addressing,
    BotAdded,
    ButtonPress,
    ChatEvent,
    Picture,
    SlashCommand,
    Upload,
    WrittenText,
)
from assistant.channels.telegram.incoming.relay import Relay, TooLargeError
from assistant.channels.telegram.incoming.response import Response
from assistant.channels.telegram.outgoing.messages import ClearButtons, Outgoing, PostSubject
from assistant.channels.telegram.outgoing.sender import MessageSender
from assistant.channels.telegram.settings import TelegramSettings
from assistant.channels.telegram.storage import BotStorage
from assistant.messages import Kind, Reply
from assistant.replies.text import Text

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(
        self,
        bot: Bot,
        storage: BotStorage,
        access: TableAccess,
        relay: Relay,
        sender: MessageSender,
        settings: TelegramSettings,
    ) -> None:
        self._bot, self._storage, self._access = bot, storage, access
        self._relay, self._sender, self._settings = relay, sender, settings
        self._private_chats = private_chats.PrivateChats(storage, access)
        self._rate = RateLimit(settings.requests_per_minute)

    async def settle(self, event: ChatEvent) -> None:
        """Cut short at any point, this can run again: the assistant repeats its stored answer."""
        home = self._storage.home_of(event.place.chat)
        response = Response(event, home, self._relay.language, self._bot.link)
        if event.place.private:
            self._sender.enqueue(self._storage.release(event.place.chat))
        try:
            await self._attend(response)
        except Exception:
            log.exception("A request in chat %d failed", event.place.chat)
            if event.call is not Addressing.OVERHEARD:
                response.refuse(response.words("telegram.failed"))
        self._sender.enqueue(self._storage.settle([event.key, *response.marks], response.messages))
        if isinstance(event.content, ButtonPress):
            self._sender.toast(event.content.query, response.toast)

    async def _attend(self, response: Response) -> None:
        event = response.event
        response.home = await self._access.home_of(event)
        speaker = event.user or event.place.chat
        if not (event.place.private or self._access.serves(response.home)):
            if event.call is not Addressing.OVERHEARD:
                self._tell_once(response, "telegram.reserved", since=0, chat=event.place.chat)
        elif isinstance(event.content, BotAdded):
            if not event.place.private:
                await self._greet(response)
        elif self._rate.exceeded(speaker, event.date):
            if self._relay.is_request(event, response.home):
                self._slow_down(response, speaker)
        elif isinstance(event.content, Picture):
            self._tell_once(
                response, "telegram.picture", since=event.date - 60
            )  # Once for an album.
        else:
            await (self._in_private(response) if event.place.private else self._in_group(response))
            if response.messages or isinstance(event.content, Upload | ButtonPress):
                self._rate.count(speaker, event.date)

    async def _in_group(self, response: Response) -> None:
        match response.event.content:
            case SlashCommand(commands.START):
                await self._greet(response)
            case SlashCommand(name) if name in commands.PRIVATE:
                self._note_player(response)
                response.tell(response.words("telegram.private"), link=response.link())
            case _:
                await self._play(response, self._subject(response.event))

    async def _in_private(self, response: Response) -> None:
        event, user = response.event, response.event.place.chat
        match event.content:
            case SlashCommand(commands.START, rest) if home := ids.parse(rest):
                await self._private_chats.choose(response, user, home)
            case SlashCommand(commands.START):
                response.tell(response.words("telegram.welcome"))
            case SlashCommand(name) if name in commands.PRIVATE:
                await self._private_chats.menu(response, user)
            case ButtonPress(_, token, request) if home := private_chats.chosen_by(token):
                if await self._private_chats.choose(response, user, home):
                    response.messages.append(Outgoing(event.place, ClearButtons()))
                    await self._resume(response, request)
            case _:
                subject = self._subject(event)
                if await self._private_chats.seat(
                    response, user, subject.home if subject else None
                ):
                    await self._play(response, subject)

    async def _resume(self, response: Response, request: ChatEvent | None) -> None:
        """Carry out what was said before we asked which table it was for."""
        if request is None or self._storage.settled_at(mark := f"resumed:{request.key}"):
            return
        if not _is_among(request, commands.PRIVATE):
            response.event = replace(request, date=response.event.date)
            response.marks.append(mark)
            await self._play(response, None)

    async def _play(self, response: Response, subject: PostSubject | None) -> None:
        event = response.event
        if time.time() - event.date > 60 * self._settings.late_after_minutes:
            reply = self._relay.recall(event, response.home)
            if reply is None and self._relay.is_request(event, response.home):
                self._tell_once(response, "telegram.late", since=event.date)
        else:
            reply = await self._ask(response, subject.entry if subject else None)
        if reply is None or reply.kind is Kind.SILENCE or _is_reaction(event, subject, reply):
            return
        self._note_player(response)
        pressed = isinstance(event.content, ButtonPress)
        if pressed and reply.kind in (Kind.ERROR, Kind.UNKNOWN):
            response.refuse(reply.text.plain())
            return
        if _is_among(event, commands.HELP) and not event.place.private:
            reply = replace(
                reply, text=Text.of(reply.text, "\n\n", response.words("telegram.help"))
            )
        response.show(reply, aloud=self._settings.voice_replies and reply.heard is not None)
        own_question = subject and subject.asks and subject.user == event.user
        if pressed and own_question and reply.replaces is None and reply.kind is not Kind.QUESTION:
            response.messages.append(Outgoing(event.place, ClearButtons()))

    async def _ask(self, response: Response, about: int | None) -> Reply | None:
        try:
            return await self._relay.answer(response.event, response.home, about)
        except TooLargeError as error:
            refusal = response.words("telegram.file.too_large", megabytes=error.limit // 10**6)
        except TelegramError as error:
            log.warning("A file of chat %d was not fetched: %s", response.event.place.chat, error)
            refusal = response.words("telegram.file.missing")
        if response.event.call is not Addressing.OVERHEARD:
            response.refuse(refusal)
        return None

    def _subject(self, event: ChatEvent) -> PostSubject | None:
        if event.about is None:
            return None
        return self._storage.subject(event.place.chat, event.about, event.user)

    async def _greet(self, response: Response) -> None:
        hears_all = await self._access.hears_all(response.home)
        key = "telegram.hello.sees_all" if hears_all else "telegram.hello.privacy"
        response.tell(response.words(key, bot=self._bot.username))

    def _note_player(self, response: Response) -> None:
        event = response.event
        if event.user:
            self._storage.note_player(event.user, response.home, response.title or event.title)

    def _slow_down(self, response: Response, speaker: int) -> None:
        since, limit = response.event.date - 60, self._settings.requests_per_minute
        self._tell_once(response, "telegram.too_fast", since, speaker, limit=limit)

    def _tell_once(
        self, response: Response, key: str, since: float, whom: int | None = None, **values: object
    ) -> None:
        mark = f"{key}:{whom or response.event.place.chat}"
        told = self._storage.settled_at(mark)
        if told is None or told < since or isinstance(response.event.content, ButtonPress):
            response.marks.append(mark)
            response.refuse(response.words(key, **values))


def _is_among(event: ChatEvent, names: tuple[str, ...]) -> bool:
    return isinstance(event.content, SlashCommand) and event.content.name in names


def _is_reaction(event: ChatEvent, subject: PostSubject | None, reply: Reply) -> bool:
    """People reply to a result to cheer or groan. Only a number or a question is owed an answer."""
    to_result = event.call is Addressing.REPLY and subject is not None and not subject.asks
    words = event.content.text if isinstance(event.content, WrittenText) else reply.heard or ""
    return to_result and reply.kind is Kind.UNKNOWN and not re.search(r"[\d?]", words)
