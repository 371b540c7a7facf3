"""A virtual microphone and speaker, on a PulseAudio server of their own, and a program in them.

The tests use it too. Sound is 16-bit mono at 16 kHz.
"""

import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from assistant.channels.microphone.capture import loudness
from assistant.sound.frames import decode, resampled
from assistant.sound.samples import RATE
from assistant.sound.settings import VoiceSettings
from assistant.speaking import Voice

PROGRAMS = ("pulseaudio", "pactl", "pacat", "espeak-ng")
SOUFFLEUR = (sys.executable, "-c", "import sys, assistant.cli as cli; sys.exit(cli.main())")

_RAW = ("--format=s16le", f"--rate={RATE}", "--channels=1")
_BLOCK_BYTES = 2 * RATE // 100
_AUDIBLE = 0.003


def samples_of(file: bytes) -> bytes:
    """Without the silence at either end."""
    blocks = list(resampled(decode(file), RATE, _BLOCK_BYTES // 2))
    audible = [number for number, block in enumerate(blocks) if loudness(block) > _AUDIBLE]
    return b"".join(blocks[audible[0] : audible[-1] + 1])


def voiced(words: str, voice: str = "fr") -> bytes:
    return samples_of(Voice(VoiceSettings(voices={"fr": voice}, speed=0.9)).note(words, "fr"))


def silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * RATE))


def seconds_of(samples: bytes) -> float:
    return len(samples) / (2 * RATE)


@contextmanager
def running(command: Sequence[str], **options) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Recording:
    """What goes through a device, as blocks of 10 ms with the time that each came."""

    def __init__(self, recorder: subprocess.Popen) -> None:
        self._blocks: list[tuple[float, bytes]] = []
        threading.Thread(target=self._keep, args=[recorder.stdout], daemon=True).start()

    def audible(self, since: float = 0, level: float = _AUDIBLE) -> list[float]:
        return [at for at, block in self._blocks if at >= since and loudness(block) > level]

    def samples(self, since: float = 0) -> bytes:
        return b"".join(block for at, block in self._blocks if at >= since)

    def wait_for_sound(self, since: float, timeout: float = 60) -> float:
        while not (moments := self.audible(since)):
            if time.monotonic() > since + timeout:
                raise TimeoutError("no sound")
            time.sleep(0.2)
        return moments[0]

    def wait_for_quiet(self, seconds: float = 1) -> None:
        while self.audible(time.monotonic() - seconds):
            time.sleep(0.2)

    def _keep(self, pipe) -> None:
        with suppress(ValueError):  # The room closed the pipe.
            while block := pipe.read(_BLOCK_BYTES):
                self._blocks.append((time.monotonic(), block))


class Room(ExitStack):
    """With `echo`, the speaker plays straight into the microphone."""

    def __init__(self, folder: Path, *, echo: bool = False) -> None:
        super().__init__()
        self._folder = folder
        self.home = folder / "home"
        self.environment = os.environ | {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SOURCE": "mic.monitor",
            "PULSE_SINK": "mic" if echo else "spk",
            "SOUFFLEUR_HOME": str(self.home),
        }

    def __enter__(self) -> "Room":
        self.plug_in()
        return self

    def configure(self, line: str) -> None:
        self.home.mkdir(exist_ok=True)
        with (self.home / "config.toml").open("a", encoding="utf-8") as config:
            print(line, file=config)

    def plug_in(self) -> None:
        modules = (
            f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1",
            *(f"module-null-sink sink_name={name} norewinds=1" for name in ("mic", "spk")),
        )
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += [f"--load={module}" for module in modules]
        home = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self._folder))
        self._server = self.enter_context(
            running(command, env=os.environ | home, stderr=subprocess.DEVNULL)
        )
        sources = ["pactl", "list", "short", "sources"]
        for _ in range(200):
            if b"spk" in subprocess.run(sources, env=self.environment, capture_output=True).stdout:
                return
            time.sleep(0.05)
        self.close()
        raise TimeoutError("PulseAudio did not start")

    def unplug(self) -> None:
        self._server.terminate()
        self._server.wait()

    def play(self, samples: bytes) -> None:
        """Into the microphone, in real time."""
        command = ["pacat", "--playback", "--device=mic", "--latency-msec=100", *_RAW]
        subprocess.run(command, input=samples, env=self.environment, check=True)

    def record(self, device: str) -> Recording:
        command = ["pacat", "--record", f"--device={device}.monitor", "--latency-msec=20", *_RAW]
        return Recording(
            self.enter_context(running(command, env=self.environment, stdout=subprocess.PIPE))
        )

    def start(self, *command: str, environment: Mapping[str, str] = {}) -> "Program":
        process = running(
            command,
            env=self.environment | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        return Program(self.enter_context(process))


class Program:
    def __init__(self, process: subprocess.Popen) -> None:
        self.process = process
        self.lines: list[tuple[float, str]] = []
        self._unread: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def output(self) -> str:
        return "".join(line for _, line in self.lines)

    def type(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def expect(self, words: str, timeout: float = 90) -> str:
        """The next line that holds these words."""
        try:
            while words not in (line := self._unread.get(timeout=timeout)):
                if not line:
                    raise queue.Empty
        except queue.Empty:
            raise TimeoutError(f"no {words!r} in:\n{self.output}") from None
        return line

    def _read(self) -> None:
        with suppress(ValueError):
            for line in self.process.stdout:
                self.lines.append((time.monotonic(), line))
                self._unread.put(line)
        self._unread.put("")
