"""Dispatches an event: to the channel's own commands and notices, or to the assistant."""

import logging

from msgspec.structs import replace
from telegram import Bot

from assistant.channels.telegram import commands, ids
from assistant.channels.telegram.clock import TelegramClock
from assistant.channels.telegram.incoming.access import TableAccess
from assistant.channels.telegram.incoming.answers import Responder
from assistant.channels.telegram.incoming.departures import Departures
from assistant.channels.telegram.incoming.events import (
    Addressing,
    BotAdded,
    ButtonPress,
    ChatEvent,
    MemberLeft,
    Picture,
    SlashCommand,
    Upload,
)
from assistant.channels.telegram.incoming.private_chats import PrivateChats, chosen_by
from assistant.channels.telegram.incoming.rate_limit import RateLimit
from assistant.channels.telegram.incoming.relay import Relay
from assistant.channels.telegram.incoming.response import Response
from assistant.channels.telegram.outgoing.messages import ClearButtons, Outgoing, PostSubject
from assistant.channels.telegram.outgoing.sender import MessageSender
from assistant.channels.telegram.settings import TelegramSettings
from assistant.channels.telegram.storage import BotStorage

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(
        self,
        bot: Bot,
        clock: TelegramClock,
        storage: BotStorage,
        relay: Relay,
        sender: MessageSender,
        settings: TelegramSettings,
    ) -> None:
        self._bot, self._clock, self._storage = bot, clock, storage
        self._relay, self._sender, self._settings = relay, sender, settings
        self._access = access = TableAccess(bot, storage, relay, settings)
        self._departures = Departures(storage.outbox, access, relay)
        self._answers = Responder(storage, access, relay, self._departures, sender, settings)
        self._private_chats = PrivateChats(storage.chats, access)
        self._rate = RateLimit(settings.requests_per_minute)

    async def settle(self, event: ChatEvent) -> Response:
        """Cut short at any point, this can run again: the assistant repeats its stored answer."""
        home = self._storage.chats.home_of(event.place.chat)
        response = Response(event, home, self._relay.language, self._bot.link)
        try:
            if event.place.private:
                self._sender.enqueue(await self._departures.release_held(event.place.chat))
            await self._dispatch(response)
        except Exception:
            log.exception("A request in chat %d failed", event.place.chat)
            if event.call is not Addressing.OVERHEARD:
                response.refuse(response.words("telegram.failed"))
        keys = [event.key, *response.marks]
        self._sender.enqueue(self._storage.settle(keys, response.messages, self._clock.now()))
        if isinstance(event.content, ButtonPress):
            self._sender.toast(event.content.query, response.toast)
        return response

    async def _dispatch(self, response: Response) -> None:
        event = response.event
        response.home = await self._access.home_of(event)
        speaker = event.user or event.place.chat
        if not (event.place.private or self._access.serves(response.home)):
            if event.call is not Addressing.OVERHEARD:
                self._tell_once(response, "telegram.reserved", since=0, chat=event.place.chat)
        elif isinstance(event.content, BotAdded):
            if not event.place.private:
                await self._greet(response)
        elif isinstance(event.content, MemberLeft):
            await self._departures.remove(response, event.content.user)
        elif self._rate.exceeded(speaker, event.date):
            if self._relay.is_request(event, response.home):
                self._slow_down(response, speaker)
        elif isinstance(event.content, Picture):  # An album gets one answer.
            self._tell_once(response, "telegram.picture", since=event.date - 60)
        else:
            await (self._in_private(response) if event.place.private else self._in_group(response))
            if response.messages or isinstance(event.content, Upload | ButtonPress):
                self._rate.count(speaker, event.date)

    async def _in_group(self, response: Response) -> None:
        match response.event.content:
            case SlashCommand(commands.START):
                await self._greet(response)
            case SlashCommand(name) if name in commands.PRIVATE:
                self._answers.note_player(response)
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
            case ButtonPress(_, token, request) if home := chosen_by(token):
                if await self._private_chats.choose(response, user, home):
                    response.messages.append(Outgoing(event.place, ClearButtons()))
                    await self._resume(response, request)
            case _:
                subject = self._subject(event)
                home = subject.home if subject else None
                if await self._private_chats.find_table(response, user, home):
                    await self._play(response, subject)

    async def _resume(self, response: Response, request: ChatEvent | None) -> None:
        """Carry out what was said before the bot asked which table it was for."""
        if request is None or self._storage.inbox.settled_at(mark := f"resumed:{request.key}"):
            return
        if not request.is_command(commands.PRIVATE):
            response.event = replace(request, date=response.event.date)
            response.marks.append(mark)
            await self._play(response, None)

    async def _play(self, response: Response, subject: PostSubject | None) -> None:
        """A request that comes late is not carried out, but a file is: it rolls nothing."""
        event = response.event
        late = self._clock.now() - event.date > 60 * self._settings.late_after_minutes
        if late and event.document is None:
            reply = self._relay.recall(event, response.home)
            if reply is None and self._relay.is_request(event, response.home):
                self._tell_once(response, "telegram.late", since=event.date)
        else:
            reply = await self._answers.ask(response, subject)
        if reply:
            await self._answers.route(response, reply, subject)

    def _subject(self, event: ChatEvent) -> PostSubject | None:
        if event.about is None:
            return None
        return self._storage.posts.subject(event.place.chat, event.about, event.user)

    async def _greet(self, response: Response) -> None:
        hears_all = await self._access.hears_all(response.home)
        key = "telegram.hello.sees_all" if hears_all else "telegram.hello.privacy"
        response.tell(response.words(key, bot=self._bot.username))

    def _slow_down(self, response: Response, speaker: int) -> None:
        since, limit = response.event.date - 60, self._settings.requests_per_minute
        self._tell_once(response, "telegram.too_fast", since, speaker, limit=limit)

    def _tell_once(
        self, response: Response, key: str, since: float, whom: int | None = None, **values: object
    ) -> None:
        mark = f"{key}:{whom or response.event.place.chat}"
        told = self._storage.inbox.settled_at(mark)
        if told is None or told < since or isinstance(response.event.content, ButtonPress):
            response.marks.append(mark)
            response.refuse(response.words(key, **values))
