"""Builds the bot from its parts, and runs it until told to stop."""

import asyncio
from collections.abc import Callable
from contextlib import closing

from assistant.channels.telegram import commands
from assistant.channels.telegram.api import connect, retrying
from assistant.channels.telegram.clock import TelegramClock
from assistant.channels.telegram.incoming.conflicts import check_token_is_free
from assistant.channels.telegram.incoming.dispatcher import Dispatcher
from assistant.channels.telegram.incoming.events import ButtonPress, ChatEvent
from assistant.channels.telegram.incoming.poller import Poller
from assistant.channels.telegram.incoming.relay import Relay
from assistant.channels.telegram.outgoing.calls import MessageCalls
from assistant.channels.telegram.outgoing.fight_message import FightMessages
from assistant.channels.telegram.outgoing.sender import MessageSender
from assistant.channels.telegram.queues import JobQueues
from assistant.channels.telegram.storage import BotStorage
from assistant.config import Config
from assistant.souffleur import Souffleur
from assistant.speaking import Voice

FAREWELL_SECONDS = 3  # For sends under way: one that is cut short would be sent again.
WATCH_SECONDS = 1.0  # How soon the bot notices what the terminal did at a linked table.
SOUNDS_FOR_A_SERVER = 4  # The local model takes one voice note at a time, on every core.


class _StoppedError(Exception):
    """Ends the task group."""


async def serve(
    config: Config, souffleur: Souffleur, stop: asyncio.Event, on_ready: Callable[[str], None]
) -> None:
    """`on_ready` gets the bot's address, once Telegram has accepted the token."""
    with closing(BotStorage(souffleur.path)) as storage:
        tasks = asyncio.TaskGroup()
        service = _BotService(config, souffleur, storage, tasks)
        try:
            async with tasks:
                running = tasks.create_task(service.run(on_ready))
                await stop.wait()
                running.cancel()
                await service.finish_sending()
                raise _StoppedError
        except* _StoppedError:
            pass
        finally:
            await service.close()


class _BotService:
    def __init__(
        self, config: Config, souffleur: Souffleur, storage: BotStorage, tasks: asyncio.TaskGroup
    ) -> None:
        self._language, self._storage, self._tasks = config.language, storage, tasks
        self._clock = clock = TelegramClock()
        self._bot = bot = connect(config.telegram, clock)
        self._incoming, self._outgoing = JobQueues(tasks), JobQueues(tasks)
        calls = MessageCalls(bot, storage.chats, Voice(config.voice))
        self._sender = sender = MessageSender(calls, storage, self._outgoing)
        self._fights = FightMessages(souffleur, calls, storage, self._outgoing, tasks)
        self._relay = Relay(bot, souffleur, SOUNDS_FOR_A_SERVER if config.hearing.server else 1)
        self._dispatcher = Dispatcher(bot, clock, storage, self._relay, sender, config.telegram)

    async def run(self, on_ready: Callable[[str], None]) -> None:
        bot = self._bot
        await retrying(bot.initialize)
        await retrying(bot.delete_webhook)
        await asyncio.gather(check_token_is_free(bot), asyncio.to_thread(self._relay.warm_up))
        self._tasks.create_task(commands.register(bot, self._language))
        on_ready(bot.link)
        self._sender.enqueue_unsent()
        self._fights.refresh_kept()
        self._tasks.create_task(self._watch_other_channels())
        await Poller(bot, self._clock, self._storage, self._incoming, self._settle).run()

    async def finish_sending(self) -> None:
        self._incoming.close()
        self._outgoing.close()
        await self._outgoing.finish(FAREWELL_SECONDS)

    async def close(self) -> None:
        await self._bot.shutdown()
        self._relay.close()

    async def _settle(self, event: ChatEvent) -> None:
        response = await self._dispatcher.settle(event)
        if response.changed_table or isinstance(event.content, ButtonPress):
            self._fights.refresh_table(response.home, event.place)

    async def _watch_other_channels(self) -> None:
        seen = None
        while True:
            if (version := self._storage.version()) != seen:
                seen = version
                self._sender.enqueue_unsent()
                self._fights.refresh_linked()
            await asyncio.sleep(WATCH_SECONDS)
