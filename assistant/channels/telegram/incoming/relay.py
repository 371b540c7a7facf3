"""Hands events to the assistant, as the messages that every channel gives it."""

import asyncio
from concurrent.futures import Executor, wait
from functools import partial

from msgspec.structs import replace
from telegram import Bot

from assistant import limits
from assistant.channels.telegram import ids
from assistant.channels.telegram.api import retrying
from assistant.channels.telegram.incoming.access import TableAccess
from assistant.channels.telegram.incoming.events import (
    Addressing,
    ButtonPress,
    ChatEvent,
    SlashCommand,
    Upload,
    WrittenText,
)
from assistant.messages import Document, Kind, Message, Press, Reply, Sender, Sound, Standing
from assistant.souffleur import Souffleur

DOWNLOAD_BYTES = 20_000_000  # The most that Telegram gives a bot.
DOWNLOAD_SECONDS = 600
ON_THE_SPOT_SECONDS = 0.2  # Longer than a slow disk takes, shorter than a long record.


class TooLargeError(Exception):
    def __init__(self, limit: int) -> None:
        self.limit = limit


class Relay:
    """Sounds have threads of their own, so that nothing typed queues behind them."""

    def __init__(
        self,
        bot: Bot,
        souffleur: Souffleur,
        access: TableAccess,
        workers: Executor,
        listeners: Executor,
    ) -> None:
        self._bot, self._souffleur, self._access = bot, souffleur, access
        self._workers, self._listeners = workers, listeners

    def warm_up(self) -> None:
        """Have the vocabulary read now, and not while a first request waits."""
        self._souffleur.is_request(Message("", Sender("", ""), "/roll"))

    def language(self, home: int) -> str:
        return self._souffleur.language(ids.outside(home))

    def is_request(self, event: ChatEvent, home: int) -> bool:
        if event.call is Addressing.OVERHEARD:
            return self._souffleur.is_request(_message(event, home))
        return True

    def recall(self, event: ChatEvent, home: int) -> Reply | None:
        message = _message(event, home)
        return self._souffleur.recall(_as_admin(message)) or self._souffleur.recall(message)

    async def answer(self, event: ChatEvent, home: int, about: int | None) -> Reply:
        message = replace(_message(event, home), about=about)
        if isinstance(event.content, Upload):
            message = replace(message, content=await self._fetch(event.content))
        reply = await self._ask(message)
        # A refusal changes nothing, so only then is it worth asking Telegram who this is.
        if (
            reply.kind is Kind.ERROR
            and event.user
            and await self._access.is_admin(event.user, home)
        ):
            return await self._ask(_as_admin(message))
        return reply

    async def _ask(self, message: Message) -> Reply:
        if isinstance(message.content, Sound):
            answering = self._listeners.submit(self._souffleur.answer, message)
        else:
            answering = self._workers.submit(self._souffleur.answer, message)
            # Going on at once would only have the storage compete with it for the database.
            wait([answering], ON_THE_SPOT_SECONDS)
        return answering.result() if answering.done() else await asyncio.wrap_future(answering)

    async def _fetch(self, upload: Upload) -> Sound | Document:
        limit = DOWNLOAD_BYTES if upload.name is None else limits.FILE_BYTES
        if upload.size > limit:
            raise TooLargeError(limit)
        file = await retrying(partial(self._bot.get_file, upload.file), DOWNLOAD_SECONDS)
        content = bytes(await retrying(file.download_as_bytearray, DOWNLOAD_SECONDS))
        return Sound(content) if upload.name is None else Document(upload.name, content)


def _message(event: ChatEvent, home: int) -> Message:
    """A file is left empty: it is fetched only when it is to be read."""
    content: str | Press = ""
    match event.content:
        case WrittenText(text):
            content = text
        case SlashCommand(name, rest):
            content = f"/{name} {rest}".rstrip()
        case ButtonPress(_, token):
            content = Press(token)
    standing = Standing.PLAYER if event.user else Standing.ANONYMOUS
    return Message(
        table=ids.outside(home),
        sender=Sender(ids.outside(event.user or home), event.name, standing),
        content=content,
        addressed=event.call is not Addressing.OVERHEARD,
        private=event.place.private,
        id=f"telegram:{event.key}",
    )


def _as_admin(message: Message) -> Message:
    sender = replace(message.sender, standing=Standing.ADMIN)
    return replace(message, sender=sender, id=f"{message.id}:admin")
