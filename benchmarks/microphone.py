"""From an order's last word to the first sound of its answer, on the virtual microphone.

    python -m benchmarks.microphone CASES_FOLDER [--orders 6]

The peer is SpeechRecognition's default `listen`, then stock faster-whisper `small`, then the same
ruling and the same voice. Its energy threshold is fixed: on a virtual device it sinks to zero.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from speech_recognition import AudioSource, Recognizer

from assistant import config
from assistant.channels.microphone.capture import CHUNK_SAMPLES, Microphone
from assistant.messages import Message
from assistant.souffleur import Souffleur
from assistant.sound import devices
from assistant.sound.samples import RATE
from assistant.speaking import Voice
from benchmarks.room import SOUFFLEUR, Room, samples_of, seconds_of
from benchmarks.table_talk import HOST, load, orders_in, seat_party

WORD_LOUDNESS = 0.01  # Below it, a clip's end is only breath and hiss.


class Source(AudioSource):
    SAMPLE_RATE, SAMPLE_WIDTH, CHUNK = RATE, 2, CHUNK_SAMPLES

    def __init__(self, chunks) -> None:
        self.stream, self._chunks = self, chunks

    def read(self, _: int) -> bytes:
        return next(self._chunks).samples


def stock() -> None:
    from benchmarks.stock_whisper import StockWhisper

    settings, whisper, recognizer = config.load(), StockWhisper(), Recognizer()
    souffleur, voice = Souffleur(settings), Voice(settings.voice)
    recognizer.dynamic_energy_threshold = False
    with Microphone(devices.choose("input", "")).open() as chunks:
        print("Ctrl-C quits.", flush=True)
        while True:
            samples = recognizer.listen(Source(chunks)).get_raw_data()
            text = whisper.transcribe(np.frombuffer(samples, np.int16) / np.float32(32_768))
            reply = souffleur.answer(Message(settings.table, HOST, text))
            voice.say(reply.speech, reply.language)


def delays(command: tuple[str, ...], orders: list[dict]) -> list[float]:
    """For each order that got an answer. The first warms up, and is not counted."""
    found = []
    with tempfile.TemporaryDirectory() as folder, Room(Path(folder)) as room:
        seat_party(room, orders[0])
        room.start(*command).expect("Ctrl-C", timeout=900)
        microphone, speaker = room.record("mic"), room.record("spk")
        for number, case in enumerate(orders):
            clip = samples_of(case["audio"].read_bytes())
            start = time.monotonic()
            room.play(clip)
            try:
                answer = speaker.wait_for_sound(start, timeout=12 + seconds_of(clip))
            except TimeoutError:
                continue
            if number:
                found.append(answer - microphone.audible(start, WORD_LOUDNESS)[-1])
            speaker.wait_for_quiet()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", type=Path)
    parser.add_argument("--orders", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    orders = orders_in(load(arguments.cases), "close")
    chosen = random.Random(arguments.seed).sample(orders, arguments.orders + 1)
    commands = {
        "Souffleur": (*SOUFFLEUR, "voice"),
        "listen, then stock": (sys.executable, "-c", f"import {__spec__.name} as it; it.stock()"),
    }
    print(f"{'':20}{'answered':>10}{'median':>9}{'least':>9}{'most':>9}")
    medians = []
    for name, command in commands.items():
        found = delays(command, chosen)
        medians.append(statistics.median(found))
        figures = "".join(f"{value:7.2f} s" for value in (medians[-1], min(found), max(found)))
        print(f"{name:20}{len(found):5} of {arguments.orders}{figures}")
    print(f"{medians[1] / medians[0]:.1f} times faster")


if __name__ == "__main__":
    main()
