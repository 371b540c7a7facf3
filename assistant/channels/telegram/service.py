"""Puts the parts together, and runs them until told to stop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from assistant.channels.telegram import commands
from assistant.channels.telegram.api import connect, retrying
from assistant.channels.telegram.incoming.access import TableAccess
from assistant.channels.telegram.incoming.dispatcher import Dispatcher
from assistant.channels.telegram.incoming.poller import Poller
from assistant.channels.telegram.incoming.relay import Relay
from assistant.channels.telegram.incoming.updates import UpdateParser
from assistant.channels.telegram.outgoing.sender import MessageSender
from assistant.channels.telegram.queues import JobQueues
from assistant.channels.telegram.storage import BotStorage
from assistant.config import Config
from assistant.souffleur import Souffleur
from assistant.speaking import Voice

FAREWELL_SECONDS = 3  # For sends under way: one that is cut short would be sent again.
SERVER_LISTENERS = 4  # The local model uses every core for one voice note; a server can take more.


class _StoppedError(Exception):
    """Ends the task group."""


async def serve(
    config: Config, souffleur: Souffleur, stop: asyncio.Event, on_ready: Callable[[str], None]
) -> None:
    """`on_ready` gets the bot's address, once Telegram has accepted the token."""
    bot = connect(config.telegram)
    with (
        ThreadPoolExecutor() as workers,
        ThreadPoolExecutor(SERVER_LISTENERS if config.hearing.server else 1) as listeners,
        closing(BotStorage(souffleur.path)) as storage,
    ):
        try:
            async with asyncio.TaskGroup() as tasks:
                arrivals, departures = JobQueues(tasks), JobQueues(tasks)
                access = TableAccess(bot, storage, config.telegram)
                sender = MessageSender(bot, storage, departures, Voice(config.voice))
                relay = Relay(bot, souffleur, access, workers, listeners)
                dispatcher = Dispatcher(bot, storage, access, relay, sender, config.telegram)

                async def work() -> None:
                    await retrying(bot.initialize)
                    await retrying(bot.delete_webhook)
                    tasks.create_task(commands.register(bot, config.language))
                    relay.warm_up()
                    on_ready(bot.link)
                    sender.enqueue(storage.unsent())
                    await Poller(bot, UpdateParser(bot.bot), storage, arrivals, dispatcher).run()

                working = tasks.create_task(work())
                await stop.wait()
                working.cancel()
                arrivals.close()
                departures.close()
                await departures.finish(FAREWELL_SECONDS)
                raise _StoppedError
        except* _StoppedError:
            pass
        finally:
            await bot.shutdown()
