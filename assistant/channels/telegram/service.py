"""Puts the parts together, and runs them until told to stop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from assistant.channels.telegram import commands
from assistant.channels.telegram.access import Access
from assistant.channels.telegram.api import connect, persist
from assistant.channels.telegram.courier import Courier
from assistant.channels.telegram.desk import Desk
from assistant.channels.telegram.intake import Intake
from assistant.channels.telegram.lanes import Lanes
from assistant.channels.telegram.ledger import Ledger
from assistant.channels.telegram.reader import Reader
from assistant.channels.telegram.relay import Relay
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
        closing(Ledger(souffleur.path)) as ledger,
    ):
        try:
            async with asyncio.TaskGroup() as tasks:
                arrivals, departures = Lanes(tasks), Lanes(tasks)
                access = Access(bot, ledger, config.telegram)
                courier = Courier(bot, ledger, departures, Voice(config.voice))
                relay = Relay(bot, souffleur, access, workers, listeners)
                desk = Desk(bot, ledger, access, relay, courier, config.telegram)

                async def work() -> None:
                    await persist(bot.initialize)
                    await persist(bot.delete_webhook)
                    tasks.create_task(commands.register(bot, config.language))
                    relay.warm_up()
                    on_ready(bot.link)
                    courier.carry(ledger.unsent())
                    await Intake(bot, Reader(bot.bot), ledger, arrivals, desk).run()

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
