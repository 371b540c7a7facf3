"""Calls the assistant: turns an event into a `Message`, and answers it on a worker thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

from msgspec.structs import replace
from telegram import Bot

from assistant.channels.telegram import ids
from assistant.channels.telegram.api import retrying
from assistant.channels.telegram.incoming.events import (
    Addressing,
    ButtonPress,
    ChatEvent,
    SlashCommand,
    Upload,
    WrittenText,
)
from assistant.messages import Document, Message, Press, Reply, Sender, Sound, Standing
from assistant.souffleur import Souffleur

DOWNLOAD_BYTES = 20_000_000  # The most that Telegram gives a bot.
DOWNLOAD_SECONDS = 600
DOCUMENTS_AT_ONCE = 3  # Each may take a parser's process and its memory.
INLINE_WAIT_SECONDS = 0.2  # Longer than a slow disk takes, shorter than a long record.


class Relay:
    """Sounds and documents have threads of their own, so that nothing typed queues behind them."""

    def __init__(self, bot: Bot, souffleur: Souffleur, sounds_at_once: int) -> None:
        self._bot, self._souffleur = bot, souffleur
        self._for_text = ThreadPoolExecutor()
        self._for_files: dict[type, ThreadPoolExecutor] = {
            Sound: ThreadPoolExecutor(sounds_at_once),
            Document: ThreadPoolExecutor(DOCUMENTS_AT_ONCE),
        }

    def close(self) -> None:
        for workers in (self._for_text, *self._for_files.values()):
            workers.shutdown(cancel_futures=True)

    def warm_up(self) -> None:
        """Load now what a first request would wait for. An unknown word needs all of it."""
        self._souffleur.is_request(Message("", Sender("", ""), "/roll qwerty"))

    def language(self, home: int) -> str:
        return self._souffleur.language(ids.outside(home))

    def linked_homes(self, home: int) -> list[int]:
        """Every chat that plays at the same table, this one included."""
        return ids.homes_among(self._souffleur.store.names_of(ids.outside(home)))

    def game_master(self, home: int) -> int | None:
        """None too if the seat is held from another channel."""
        store = self._souffleur.store
        seated = store.load(store.resolve(ids.outside(home))).setup.game_master
        return ids.inside(seated.id) if seated else None

    async def unseat(self, home: int, user: int) -> Reply | None:
        return await asyncio.to_thread(self._souffleur.unseat, ids.outside(home), ids.outside(user))

    def is_request(self, event: ChatEvent, home: int) -> bool:
        if event.call is Addressing.OVERHEARD:
            return self._souffleur.is_request(_message(event, home))
        return True

    def recall(self, event: ChatEvent, home: int) -> Reply | None:
        message = _message(event, home)
        return self._souffleur.recall(as_admin(message)) or self._souffleur.recall(message)

    async def message_for(self, event: ChatEvent, home: int, about: int | None) -> Message:
        """Downloads its file, if it has one. Raises `TelegramError`."""
        message = replace(_message(event, home), about=about)
        if isinstance(event.content, Upload):
            return replace(message, content=await self._download(event.content))
        return message

    async def answer(self, message: Message) -> Reply:
        workers = self._for_files.get(type(message.content), self._for_text)
        answering = workers.submit(self._souffleur.answer, message)
        if workers is self._for_text:
            # Going on at once would only have the bot's storage compete for the database.
            wait([answering], INLINE_WAIT_SECONDS)
        return answering.result() if answering.done() else await asyncio.wrap_future(answering)

    async def _download(self, upload: Upload) -> Sound | Document:
        file = await retrying(partial(self._bot.get_file, upload.file), DOWNLOAD_SECONDS)
        content = bytes(await retrying(file.download_as_bytearray, DOWNLOAD_SECONDS))
        if upload.name is None:
            return Sound(content)
        return Document(upload.name, content, upload.caption)


def as_admin(message: Message) -> Message:
    sender = replace(message.sender, standing=Standing.ADMIN)
    return replace(message, sender=sender, id=f"{message.id}:admin")


def _message(event: ChatEvent, home: int) -> Message:
    """A file is left empty: it is downloaded only when it is to be read."""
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
