"""Gets the assistant's reply to a request, and routes each part of it to the right chat."""

import asyncio
import logging
import re
from contextlib import nullcontext

from msgspec.structs import replace
from telegram.error import TelegramError

from assistant.channels.telegram import commands, ids
from assistant.channels.telegram.incoming.access import TableAccess
from assistant.channels.telegram.incoming.departures import Departures
from assistant.channels.telegram.incoming.events import (
    Addressing,
    ButtonPress,
    ChatEvent,
    Upload,
    WrittenText,
)
from assistant.channels.telegram.incoming.relay import (
    DOCUMENTS_AT_ONCE,
    DOWNLOAD_BYTES,
    Relay,
    as_admin,
)
from assistant.channels.telegram.incoming.response import Response
from assistant.channels.telegram.outgoing.messages import ClearButtons, Outgoing, PostSubject
from assistant.channels.telegram.outgoing.pages import notice
from assistant.channels.telegram.outgoing.sender import MessageSender
from assistant.channels.telegram.settings import TelegramSettings
from assistant.channels.telegram.storage import BotStorage
from assistant.messages import Kind, Reply, Secret
from assistant.replies.text import Text

PROGRESS_SECONDS = (2.0, 30.0)  # A file that takes a while gets a word after each of these waits.

log = logging.getLogger(__name__)


class Responder:
    def __init__(
        self,
        storage: BotStorage,
        access: TableAccess,
        relay: Relay,
        departures: Departures,
        sender: MessageSender,
        settings: TelegramSettings,
    ) -> None:
        self._storage, self._access, self._relay = storage, access, relay
        self._departures, self._sender, self._settings = departures, sender, settings
        # The others are not even downloaded meanwhile, and a thread stays free for small files.
        self._large_files = asyncio.Semaphore(DOCUMENTS_AT_ONCE - 1)

    async def ask(self, response: Response, subject: PostSubject | None) -> Reply | None:
        """None if its file could not be had: the response then says why."""
        about = subject.entry if subject else None
        if (document := response.event.document) is None:
            return await self._ask(response, about)
        progress = asyncio.create_task(self._report_progress(response, document))
        try:
            async with self._large_files if document.is_large else nullcontext():
                return await self._ask(response, about)
        finally:
            progress.cancel()

    async def route(self, response: Response, reply: Reply, subject: PostSubject | None) -> None:
        event = response.event
        if reply.kind is Kind.SILENCE or _is_reaction(event, subject, reply):
            return
        self.note_player(response)
        pressed = isinstance(event.content, ButtonPress)
        if pressed and reply.kind in (Kind.ERROR, Kind.UNKNOWN):
            response.refuse(reply.text.plain())
            return
        if event.is_command(commands.HELP) and not event.place.private:
            hint = response.words("telegram.help")
            reply = replace(reply, text=Text.of(reply.text, "\n\n", hint))
        response.show(reply, aloud=self._settings.voice_replies and reply.heard is not None)
        response.changed_table = reply.entry is not None
        if reply.secret:
            await self._route_secret(response, reply, reply.secret)
        if reply.announcement:
            here = event.place.chat if event.place.private else response.home
            homes = ids.shared(self._relay.linked_homes(response.home))
            response.announce(reply.announcement, (home for home in homes if home != here))
        own_question = subject and subject.asks and subject.user == event.user
        if pressed and own_question and reply.replaces is None and reply.kind is not Kind.QUESTION:
            response.messages.append(Outgoing(event.place, ClearButtons()))

    def note_player(self, response: Response) -> None:
        event = response.event
        if event.user:
            self._storage.chats.note_player(
                event.user, response.home, response.title or event.title
            )

    async def _ask(self, response: Response, about: int | None) -> Reply | None:
        event, home = response.event, response.home
        if isinstance(event.content, Upload) and event.content.size > DOWNLOAD_BYTES:
            _refuse_file(response, "telegram.file.too_large", megabytes=DOWNLOAD_BYTES // 10**6)
            return None
        try:
            message = await self._relay.message_for(event, home, about)
        except TelegramError as error:
            log.warning("A file of chat %d was not fetched: %s", event.place.chat, error)
            _refuse_file(response, "telegram.file.missing")
            return None
        reply = await self._relay.answer(message)
        if reply.kind is not Kind.ERROR or event.user is None or event.document:
            return reply
        # A refusal changes nothing, so only then is it worth asking Telegram about people.
        if await self._departures.remove_if_gone(response, self._relay.game_master(home)):
            return await self._relay.answer(message)
        if await self._access.is_admin(event.user, home):
            return await self._relay.answer(as_admin(message))
        return reply

    async def _report_progress(self, response: Response, document: Upload) -> None:
        keys = ("telegram.file.reading", "telegram.file.still_reading")
        for key, seconds in zip(keys, PROGRESS_SECONDS, strict=True):
            await asyncio.sleep(seconds)
            words = response.words(key, name=document.name)
            self._sender.enqueue(self._storage.outbox.add([notice(response.event.place, words)]))

    async def _route_secret(self, response: Response, reply: Reply, secret: Secret) -> None:
        reader = ids.inside(secret.to.id)
        if reader is None or reader < 0:  # The terminal, or an anonymous admin: the group itself.
            obstacle = "telegram.secret.no_reader"
        elif await self._departures.remove_if_gone(response, reader):
            obstacle = "telegram.secret.reader_left"
        else:
            # The GM's copies come with every hit: one invitation is enough for them all.
            invited = secret.is_copy and bool(self._storage.outbox.held_for(reader))
            response.confide(reply, secret, reader, self._home_for(reader, response), not invited)
            return
        if not secret.is_copy:
            response.tell(response.words(obstacle, name=secret.to.name))

    def _home_for(self, reader: int, response: Response) -> int:
        """At a linked table, the reader may play from another chat than the request's."""
        theirs = self._storage.chats.tables_of(reader)
        homes = (response.home, *self._relay.linked_homes(response.home))
        return next((home for home in homes if home in theirs), response.home)


def _refuse_file(response: Response, key: str, **values: object) -> None:
    if response.event.call is not Addressing.OVERHEARD:
        response.refuse(response.words(key, **values))


def _is_reaction(event: ChatEvent, subject: PostSubject | None, reply: Reply) -> bool:
    """People reply to a result to cheer or groan. Only a number or a question is owed an answer."""
    to_result = event.call is Addressing.REPLY and subject is not None and not subject.asks
    words = event.content.text if isinstance(event.content, WrittenText) else reply.heard or ""
    unknown = reply.kind is Kind.UNKNOWN and event.document is None
    return to_result and unknown and not re.search(r"[\d?]", words)
