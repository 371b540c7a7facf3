"""Update to reply, with 200 groups and 25 requests a second, beside a bare echo bot.

Both run as processes of their own against the tests' loopback Bot API server, flood limits on.
Each gets the full rate, in alternation, so that whatever else the machine does weighs on both.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack

import psutil

from tests.channels.telegram.bot_api.chats import Telegram
from tests.channels.telegram.bot_api.server import Server
from tests.channels.telegram.process import COMMAND, launch

GROUPS = 200
PER_SECOND = 25
SECONDS = 24
SET_UP = "/souffleur j'ai 55 en Perception"
REQUESTS = ("jet de Perception à -10, surpris", "/jet 2d10+6", "/jet perception +20")

ECHO_BOT = """
import os
from telegram.ext import Application, MessageHandler, filters

async def echo(update, context):
    await update.message.reply_text(update.message.text)

server = os.environ["SOUFFLEUR_TELEGRAM_API"]
builder = Application.builder().token(os.environ["SOUFFLEUR_TELEGRAM_TOKEN"])
application = builder.base_url(f"{server}/bot").base_file_url(f"{server}/file/bot").build()
application.add_handler(MessageHandler(filters.TEXT, echo))
application.run_polling()
"""


class Contender:
    """A bot, its own server, and groups that have each written a sheet."""

    def __init__(self, stack: ExitStack, command: list[str]) -> None:
        telegram = Telegram()
        people = [telegram.person(f"Joueur {number}") for number in range(GROUPS)]
        self._seats = [(telegram.group(f"Table {one.id}", one), one) for one in people]
        self._sent = []
        home = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(Server(telegram)).start()
        process = launch(server, home, command=command, stderr=subprocess.DEVNULL)
        self._process = stack.enter_context(process)
        stack.callback(process.terminate)
        limits, server.methods.limits = server.methods.limits, {}
        for group, person in self._seats:
            group.ask(person, SET_UP)
        server.methods.limits = limits

    def request(self) -> None:
        number = len(self._sent)
        group, person = self._seats[number % GROUPS]
        words = REQUESTS[number % len(REQUESTS)]
        self._sent.append((time.perf_counter(), group, group.say(person, words)))

    def figures(self) -> tuple[float, float, float]:
        """The median and the 95th percentile in milliseconds, and the memory in megabytes."""
        delays = [1000 * (group.answer_to(message).at - at) for at, group, message in self._sent]
        memory = psutil.Process(self._process.pid).memory_info().rss / 1e6
        return statistics.median(delays), statistics.quantiles(delays, n=20)[-1], memory


def main() -> None:
    with ExitStack() as stack:
        bots = (
            Contender(stack, [*COMMAND, "telegram"]),
            Contender(stack, [sys.executable, "-c", ECHO_BOT]),
        )
        start = time.perf_counter()
        for turn in range(2 * PER_SECOND * SECONDS):
            time.sleep(max(0.0, start + turn / (2 * PER_SECOND) - time.perf_counter()))
            bots[turn % 2].request()
        ours, echo = (bot.figures() for bot in bots)
    print(f"{'':12}{'median':>10}{'95th':>10}{'memory':>10}")
    for name, (median, high, memory) in (("Souffleur", ours), ("echo bot", echo)):
        print(f"{name:12}{median:7.1f} ms{high:7.1f} ms{memory:7.0f} MB")
    print(f"{'ratio':12}" + "".join(f"{a / b:10.2f}" for a, b in zip(ours, echo, strict=True)))


if __name__ == "__main__":
    main()
