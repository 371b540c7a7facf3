"""An evening's talk played into the virtual microphone, with the game master's orders in it.

    python -m benchmarks.table_talk CASES_FOLDER CHATTER_FILE [--minutes 30] [--orders 20]

The talk is the cases' chatter clips and the file's lines, voiced by espeak-ng. Turns follow one
another after 0.2 to 2 s, orders included, and nobody stops for Souffleur's replies, which the
speaker plays straight into the microphone. One order in four is said over the reply to another.
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import psutil
from msgspec import Struct
from msgspec import json as msgspec_json

from assistant import config
from assistant.channels.microphone import startup
from assistant.channels.terminal.client import LocalClient
from assistant.messages import Message, Reply, Sender, Standing
from assistant.souffleur import Souffleur
from benchmarks import speech
from benchmarks.room import Program, Room, samples_of, seconds_of, silence, voiced

GAME_MASTER = "Hugo"
HOST = Sender(GAME_MASTER, GAME_MASTER, Standing.HOST)
ROLLS = ("test", "opposed", "dice")
ACTS = (*ROLLS, "update")
VOICES = ("fr", "fr+f3", "fr+m3", "fr-be+f2")
REPLY_BEGUN = 2  # Seconds after an order.
ANSWER_SECONDS = 15  # A reply belongs to an order if it comes within this of its end.


class Order(Struct):
    case: dict
    start: float
    end: float
    verdict: str = "missed"
    delay: float | None = None
    heard: str | None = None


def load(folder: Path) -> list[dict]:
    """The cases that need nothing but the Eclipse Phase party."""
    party = json.loads((folder / "parties.json").read_bytes())["ep"]
    return [case for case in speech.load(folder) if case["before"] == party]


def orders_in(cases: list[dict], place: str) -> list[dict]:
    """Every roll that the game master calls for: one microphone cannot tell players apart."""
    return [
        case
        for case in cases
        if (case["player"], case["place"]) == (GAME_MASTER, place)
        and case["expect"]["kind"] in ROLLS
    ]


def seat_party(room: Room, case: dict) -> None:
    room.configure(f'player = "{GAME_MASTER}"')
    settings = config.load(room.environment)
    with closing(Souffleur(settings)) as souffleur:
        speech.seat(souffleur, case, settings.table)


def right_when_typed(room: Room, orders: list[Order]) -> int:
    """What perfect hearing would get: some orders are too much like a story to act on."""
    settings = config.load(room.environment)
    with closing(Souffleur(settings)) as souffleur:
        replies = [
            souffleur.answer(Message(settings.table, HOST, order.case["say"], addressed=False))
            for order in orders
        ]
    cases = (order.case for order in orders)
    return list(map(speech.verdict, cases, replies)).count("right")


def is_over_a_reply(number: int) -> bool:
    return number % 4 == 3


def compose(cases, chatter, arguments) -> tuple[bytes, list[Order]]:
    chance = random.Random(arguments.seed)
    count = arguments.orders or max(1, round(arguments.minutes * 20 / 30))
    waiting = chance.sample(orders_in(cases, arguments.place), count)
    clips = [case["audio"] for case in cases if case["expect"]["kind"] == "silence"]
    sound, orders, length = bytearray(), [], arguments.minutes * 60
    while (now := seconds_of(sound)) < length or waiting:
        is_due = now >= length * (len(orders) + 0.5) / count
        if waiting and (is_due or is_over_a_reply(len(orders))):
            case = waiting.pop()
            sound += samples_of(case["audio"].read_bytes())
            orders.append(Order(case, now, seconds_of(sound)))
        elif chance.random() < 0.5:
            sound += samples_of(chance.choice(clips).read_bytes())
        else:
            sound += voiced(chance.choice(chatter), chance.choice(VOICES))
        sound += silence(REPLY_BEGUN if is_over_a_reply(len(orders)) else chance.uniform(0.2, 2))
    return bytes(sound), orders


def judge(program: Program, start: float, orders: list[Order]) -> Counter:
    """Give each order its verdict, and count the replies that belong to none."""
    strays = Counter()
    for moment, line in program.lines:
        if "hearing.model" in line:  # It fell behind, and skipped some speech.
            print(f"at {moment - start:.0f} s: {line}", end="")
        if not line.startswith("{"):
            continue
        reply, at = msgspec_json.decode(line, type=Reply), moment - start
        due = [o for o in orders if o.delay is None and o.start < at < o.end + ANSWER_SECONDS]
        if due:
            order = next((o for o in due if speech.verdict(o.case, reply) == "right"), due[0])
            order.delay, order.heard = at - order.end, reply.heard
            order.verdict = speech.verdict(order.case, reply)
        else:
            strays["false rolls" if reply.kind in ACTS else "needless replies"] += 1
            print(f"stray {reply.kind} at {at:.0f} s: {reply.heard}")
    return strays


def report(orders: list[Order], strays: Counter, megabytes: list[float], load: float) -> None:
    for order in orders:
        if order.verdict != "right":
            print(f"{order.verdict}: {order.case['say']} | heard: {order.heard}")
    verdicts = Counter(order.verdict for order in orders)
    rows = {
        "orders carried out": f"{verdicts['right']} of {len(orders)}",
        "carried out wrongly": verdicts["wrong"],
        "false rolls": strays["false rolls"],
        "needless replies": strays["needless replies"],
    }
    for name, half in (
        ("first", slice(len(orders) // 2)),
        ("second", slice(len(orders) // 2, None)),
    ):
        if delays := [order.delay for order in orders[half] if order.delay is not None]:
            rows[f"delay, {name} half"] = (
                f"median {statistics.median(delays):.2f} s, at most {max(delays):.2f} s"
            )
    quarters = (megabytes[len(megabytes) * n // 4 :][: len(megabytes) // 4] for n in range(4))
    rows["peak memory by quarter"] = ", ".join(f"{max(part):.0f}" for part in quarters) + " MB"
    rows["processor"] = f"{load:.0%} of a core"
    for name, value in rows.items():
        print(f"{name:24}{value}")


def listen() -> None:
    """`souffleur voice`, which also prints each reply as JSON."""

    class Telling(Souffleur):
        def answer(self, message, heard=None):
            reply = super().answer(message, heard)
            print(msgspec_json.encode(reply).decode(), flush=True)
            return reply

    settings = config.load()
    startup.run(LocalClient(Telling(settings), settings, HOST))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", type=Path)
    parser.add_argument("chatter", type=Path)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--orders", type=int, help="20 for every 30 minutes by default")
    parser.add_argument("--place", choices=["close", "room"], default="close", help="of the orders")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    chatter = arguments.chatter.read_text(encoding="utf-8").splitlines()
    sound, orders = compose(load(arguments.cases), chatter, arguments)
    with tempfile.TemporaryDirectory() as folder, Room(Path(folder), echo=True) as room:
        seat_party(room, orders[0].case)
        program = room.start(sys.executable, "-c", f"import {__spec__.name} as it; it.listen()")
        program.expect("Ctrl-C", timeout=900)
        process, microphone = psutil.Process(program.process.pid), room.record("mic")
        process.cpu_percent()
        player = threading.Thread(target=room.play, args=[sound + silence(5)], daemon=True)
        player.start()
        start, megabytes = microphone.wait_for_sound(time.monotonic() - 1), []
        while player.is_alive():
            megabytes.append(process.memory_info().rss / 1e6)
            player.join(1)
        report(orders, judge(program, start, orders), megabytes, process.cpu_percent() / 100)
        print(f"{'the same orders, typed':24}{right_when_typed(room, orders)} of {len(orders)}")


if __name__ == "__main__":
    main()
