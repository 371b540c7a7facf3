"""Update to reply, with 200 groups and 25 requests a second, beside a bare echo bot.

Both run as processes of their own against the tests' loopback Bot API server, flood limits on.
"""

import statistics
import subprocess
import sys
import tempfile
import time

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


def measure(command: list[str]) -> tuple[float, float, float]:
    """The median and the 95th percentile in milliseconds, and the memory in megabytes."""
    telegram = Telegram()
    people = [telegram.person(f"Joueur {number}") for number in range(GROUPS)]
    seats = [(telegram.group(f"Table {person.id}", person), person) for person in people]
    with tempfile.TemporaryDirectory() as home, Server(telegram) as server:
        server.start()
        with launch(server, home, command=command, stderr=subprocess.DEVNULL) as process:
            try:
                limits, server.methods.limits = server.methods.limits, {}
                for group, person in seats:
                    group.ask(person, SET_UP)
                server.methods.limits = limits
                sent, start = [], time.perf_counter()
                for number in range(PER_SECOND * SECONDS):
                    time.sleep(max(0.0, start + number / PER_SECOND - time.perf_counter()))
                    group, person = seats[number % GROUPS]
                    words = REQUESTS[number % len(REQUESTS)]
                    sent.append((time.perf_counter(), group, group.say(person, words)))
                delays = [1000 * (group.answer_to(m).at - at) for at, group, m in sent]
                memory = psutil.Process(process.pid).memory_info().rss / 1e6
            finally:
                process.terminate()
    return statistics.median(delays), statistics.quantiles(delays, n=20)[-1], memory


def main() -> None:
    print(f"{'':12}{'median':>10}{'95th':>10}{'memory':>10}")
    for name, command in (
        ("Souffleur", [*COMMAND, "telegram"]),
        ("echo bot", [sys.executable, "-c", ECHO_BOT]),
    ):
        median, high, memory = measure(command)
        print(f"{name:12}{median:7.1f} ms{high:7.1f} ms{memory:7.0f} MB")


if __name__ == "__main__":
    main()
