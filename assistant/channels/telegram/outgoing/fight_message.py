"""The one message that shows a fight: pinned when it starts, edited as it goes, then closed.

It is drawn from the table as it stands when its turn comes to be sent, so changes that come
close together cost one edit, and nothing need be queued on disk.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from html import escape

from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken

import locales
from assistant.channels.telegram import ids
from assistant.channels.telegram.api import retrying
from assistant.channels.telegram.incoming.events import Destination
from assistant.channels.telegram.outgoing.calls import MessageCalls
from assistant.channels.telegram.outgoing.messages import HtmlMessage, Outgoing
from assistant.channels.telegram.outgoing.pages import first_page
from assistant.channels.telegram.queues import JobQueues
from assistant.channels.telegram.storage import BotStorage
from assistant.channels.telegram.storage.posts import FightPost
from assistant.souffleur import Souffleur

# Edits count towards a group's 20 messages a minute, which the answers need first.
QUIET_SECONDS = 1.0  # Between two edits.
BUSY_SECONDS = 15.0
BUSY_MESSAGES = 12  # In the last minute.

log = logging.getLogger(__name__)


class FightMessages:
    def __init__(
        self,
        souffleur: Souffleur,
        calls: MessageCalls,
        storage: BotStorage,
        queues: JobQueues,
        tasks: asyncio.TaskGroup,
    ) -> None:
        self._souffleur, self._calls, self._queues, self._tasks = souffleur, calls, queues, tasks
        self._posts, self._chats = storage.posts, storage.chats
        self._due: set[int] = set()
        self._refused: set[int] = set()  # Not tried again until they send a request.
        self._updated_at: dict[int, float] = {}

    def refresh_table(self, home: int, origin: Destination) -> None:
        """After a request made at `origin`. A fight begun in a topic is shown in that topic."""
        for each in self._shown_in(home):
            here = self._chats.current_id(each) == origin.chat
            self._refused.discard(each)
            post = self._posts.fight(each) if here else None
            if post and post.message == origin.message:  # The button that was pressed is spent.
                self._queues.add(origin.chat, partial(self._update, each, None))
            else:
                self._refresh(each, origin.topic if here else None)

    def refresh_kept(self) -> None:
        """At start: the bot may have stopped between a change and its edit."""
        for home in self._posts.homes_in_a_fight():
            self._refresh(home, None)

    def refresh_linked(self) -> None:
        """Another channel may have changed a linked table."""
        for home in set(ids.homes_among(self._souffleur.store.linked_names())) - self._refused:
            if home in self._shown_in(home):
                self._refresh(home, None)

    def _shown_in(self, home: int) -> list[int]:
        return ids.shared(ids.homes_among(self._souffleur.store.names_of(ids.outside(home))))

    def _refresh(self, home: int, topic: int | None) -> None:
        if home not in self._due:
            self._due.add(home)
            self._tasks.create_task(self._queue_when_due(home, topic))

    async def _queue_when_due(self, home: int, topic: int | None) -> None:
        chat = self._chats.current_id(home)
        if updated_at := self._updated_at.get(home):
            busy = self._calls.in_last_minute(chat) >= BUSY_MESSAGES
            interval = BUSY_SECONDS if busy else QUIET_SECONDS
            await asyncio.sleep(updated_at + interval - time.monotonic())
        self._queues.add(chat, partial(self._update, home, topic))

    async def _update(self, home: int, topic: int | None) -> None:
        self._due.discard(home)
        try:
            await retrying(partial(self._match_the_table, home, topic))
        except InvalidToken:
            raise
        except (Forbidden, BadRequest) as error:
            log.warning("Chat %d refused the fight's message: %s", home, error)
            self._posts.forget_fight(home)
            self._refused.add(home)
        except Exception:
            log.exception("The fight's message in chat %d was not updated", home)

    async def _match_the_table(self, home: int, topic: int | None) -> None:
        board, post = self._souffleur.board(ids.outside(home)), self._posts.fight(home)
        if board is None:
            if post:
                await self._close(home, post)
            return
        if post and post.chat != self._chats.current_id(home):
            post = None  # The group was upgraded, and its old messages are out of reach.
        content = HtmlMessage(first_page(board.text).html(), board.buttons)
        if post and post.content == content:
            return
        self._updated_at[home] = time.monotonic()
        if post and await self._calls.edit(post.chat, post.message, content):
            self._posts.keep_fight(home, FightPost(post.chat, post.topic, post.message, content))
        else:
            await self._open(home, post.topic if post else topic, content)

    async def _open(self, home: int, topic: int | None, content: HtmlMessage) -> None:
        place = Destination(self._chats.current_id(home), topic)
        if message := await self._calls.send(Outgoing(place, content)):
            chat = self._chats.current_id(home)
            self._posts.keep_fight(home, FightPost(chat, topic, message, content))
            await _if_allowed(partial(self._calls.bot.pin_chat_message, chat, message, True))

    async def _close(self, home: int, post: FightPost) -> None:
        say = locales.catalogue(self._souffleur.language(ids.outside(home)), "telegram")
        if await self._calls.edit(
            post.chat, post.message, HtmlMessage(escape(say("telegram.fight.over")))
        ):
            await _if_allowed(partial(self._calls.bot.unpin_chat_message, post.chat, post.message))
        self._posts.forget_fight(home)
        self._updated_at.pop(home, None)


async def _if_allowed(call: Callable[[], Awaitable[bool]]) -> None:
    """In a group, only an admin may pin."""
    with suppress(BadRequest, ChatMigrated):
        await retrying(call)
