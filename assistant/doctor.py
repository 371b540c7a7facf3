"""`souffleur doctor`: tries each part for real, and gives the remedy for any that fails."""

import sys
import tempfile
from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING

from assistant.channels.terminal import display
from assistant.config import FILE_NAME, Config
from assistant.hearing import HearingError, Recogniser
from assistant.messages import Sound
from assistant.replies.text import Span, Style, Text
from assistant.sound import devices, libraries
from assistant.speaking import Voice, VoiceError, natural_voice
from assistant.understanding.context import Context, Roster
from locales import catalogue

if TYPE_CHECKING:
    from assistant.hearing.local.model import LocalModel


def run(config: Config) -> int:
    say = catalogue(config.language, "voice")
    checks: dict[str, Callable[[Config], str]] = {
        say("doctor.home"): _home,
        say("doctor.microphone"): _microphone,
        say("doctor.speaker"): _speaker,
        say("doctor.voice"): _voice,
        say("doctor.hearing"): _hearing,
    }
    well = True
    for subject, check in checks.items():
        try:
            line = Span(say("doctor.good", subject=subject, finding=check(config)))
        except (HearingError, VoiceError) as error:
            finding = error.message(config.language)
            line = Span(say("doctor.bad", subject=subject, finding=finding), Style.BAD)
            well = False
        display.show_text(Text.of(line))
    if sys.platform == "linux" and config.voice.engine == "system" and not libraries.missing():
        _offer_natural_voice(config)
    display.show_text(Text.of(say("doctor.well") if well else say("doctor.unwell")))
    return 0 if well else 1


def _home(config: Config) -> str:
    try:
        config.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=config.home).close()
    except OSError as error:
        raise VoiceError("doctor.home_unwritable", path=config.home) from error
    return str(config.home)


def _microphone(config: Config) -> str:
    device = devices.choose("input", config.voice.microphone)
    from assistant.channels.microphone.capture import CHUNK_SAMPLES, Microphone
    from assistant.sound.samples import RATE

    with Microphone(device).open() as chunks:
        # A live microphone always hisses. macOS sends zeros to a program that it has not allowed.
        if not any(any(chunk.samples) for chunk in islice(chunks, RATE // CHUNK_SAMPLES)):
            raise VoiceError("doctor.microphone_mute", name=device.name)
    return device.name


def _speaker(config: Config) -> str:
    device = devices.choose("output", config.voice.speaker)
    devices.play(device, [bytes(2 * device.rate // 10)])
    return device.name


def _voice(config: Config) -> str:
    voice = Voice(config.voice)
    voice.warm_up(config.language)
    return voice.engine_name


def _hearing(config: Config) -> str:
    """Downloads what is missing, so that the evening itself needs no network."""
    say = catalogue(config.language, "voice")
    recogniser = Recogniser(config.hearing)
    recogniser.warm_up(config.language)
    if not config.hearing.server:
        return _local_models(recogniser, config)
    # Only speech is ever sent, so it takes some to learn whether the server answers.
    trial = Voice(config.voice).note(say("doctor.trial"), config.language)
    next(recogniser.transcribe(Sound(trial), Context(Roster(config.language))), None)
    return say("doctor.hearing_server", server=config.hearing.server)


def _local_models(recogniser: Recogniser, config: Config) -> str:
    say, models = catalogue(config.language, "voice"), recogniser.models(config.language)
    if models.trouble:
        raise models.trouble

    def timed(name: str, model: "LocalModel") -> str:
        return say("doctor.model", name=name, milliseconds=round(1000 * model.encoding_seconds()))

    first = timed(models.names[0], models.first)
    if second := models.second():
        return say("doctor.hearing_twice", first=first, second=timed(models.names[1], second))
    return say("doctor.hearing_local", model=first)


def _offer_natural_voice(config: Config) -> None:
    say = catalogue(config.language, "voice")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        display.show_text(Text.of(say("doctor.natural_hint")))
        return
    try:
        if input(say("doctor.natural_offer")).strip().lower()[:1] == say("doctor.yes"):
            natural_voice.install(config.voice, config.language, config.home / FILE_NAME)
            display.show_text(Text.of(say("doctor.natural_done")))
    except EOFError:
        print()
    except VoiceError as error:
        display.show_text(Text.of(Span(error.message(config.language), Style.BAD)))
