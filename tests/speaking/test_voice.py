import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import av
import pytest

from assistant.sound.frames import FORMATS, decode
from assistant.sound.settings import VoiceSettings
from assistant.speaking import Voice, VoiceError
from assistant.speaking.engines.system_process import InstalledVoice, find_voice, sapi_voices

pytestmark = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")

REPLY = "Nyx, Perception à moins vingt : trente-trois, réussite critique. "
ENGINES = ["espeak-ng", "pyttsx3"]


def seconds(file):
    return sum(frame.samples / frame.sample_rate for frame in decode(file))


def voice(**settings):
    return Voice(VoiceSettings(**settings))


def refusal(action):
    with pytest.raises(VoiceError) as caught:
        action()
    assert caught.value.message("fr") != caught.value.message("en")
    return caught.value.message("en")


def test_a_voice_note_is_mono_opus_in_ogg(tmp_path):
    (path := tmp_path / "note").write_bytes(voice().note(REPLY, "fr"))
    with av.open(path) as file:
        stream = file.streams.audio[0]
        assert (file.format.name, stream.codec.name, stream.channels) == ("ogg", "opus", 1)


@pytest.mark.parametrize("extension", [*FORMATS, ".WAV"])
def test_a_file_holds_the_whole_reply(tmp_path, extension):
    voice().save(REPLY, "fr", path := tmp_path / f"réponse{extension}")
    assert seconds(path.read_bytes()) == pytest.approx(seconds(voice().note(REPLY, "fr")), abs=0.15)


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    assert ".wav" in refusal(lambda: voice().save(REPLY, "fr", tmp_path / "reply.txt"))
    assert "nowhere" in refusal(lambda: voice().save(REPLY, "fr", tmp_path / "nowhere/reply.wav"))
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
def test_long_replies_from_several_threads_are_all_whole(engine):
    shared = voice(engine=engine)
    one = seconds(shared.note(REPLY, "fr"))
    counts = [8, 1, 8, 3, 8, 8, 2, 8]
    with ThreadPoolExecutor(4) as threads:
        lengths = threads.map(lambda count: seconds(shared.note(REPLY * count, "fr")), counts)
    assert one > 2
    assert list(lengths) == pytest.approx([one * count for count in counts], rel=0.05)


@pytest.mark.parametrize("engine", ENGINES)
def test_language_and_speed_are_obeyed(engine):
    # French needs more syllables for this number than English does.
    french, english = (seconds(voice(engine=engine).note("99 " * 8, tag)) for tag in ("fr", "en"))
    assert french != pytest.approx(english, rel=0.05)
    assert seconds(voice(engine=engine, speed=1.5).note("99 " * 8, "fr")) < 0.8 * french


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("name", "plain"), [("[[Nyx]]", "  Nyx"), ("<b>Nyx", "b Nyx"), ("\x01400S Nyx", "400S Nyx")]
)
def test_markup_in_a_name_is_read_as_words(engine, name, plain):
    said = [seconds(voice(engine=engine).note(f"{words}  joue", "fr")) for words in (name, plain)]
    assert said[0] == pytest.approx(said[1], abs=0.03)


@pytest.mark.parametrize("words", ["--version", "-w out.wav", "$(true); `true`", "a\ud800b"])
def test_words_are_never_an_option_or_a_command(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert seconds(voice().note(words, "fr")) > 0.3
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("engine", ENGINES)
def test_a_missing_voice_is_named_and_not_replaced_by_another(engine):
    missing = voice(engine=engine, voices={"fr": "zzz"})
    assert "No “zzz” voice" in refusal(lambda: missing.note(REPLY, "fr"))


def test_a_missing_espeak_names_its_package(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "espeak-ng package" in refusal(lambda: voice(engine="espeak-ng").note(REPLY, "fr"))


def test_pyttsx3_is_the_default_away_from_linux(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert voice().engine_name == "pyttsx3"


def test_the_usual_accent_is_chosen_whatever_the_system_calls_it():
    voices = [
        InstalledVoice(tag, tag, [tag]) for tag in ("en_US", "fr-be", "fr_CA", "fr_FR", "fry")
    ]
    assert find_voice(voices, "fr", "").id == "fr_FR"
    assert find_voice(voices[:2], "fr", "").id == "fr-be"
    assert find_voice(voices[:1], "fr", "") is None


def test_on_macos_the_users_own_voice_is_kept_and_else_the_best_is_taken():
    names = ("eloquence.fr-FR.Eddy", "voice.compact.fr-FR.Thomas", "voice.premium.fr-FR.Audrey")
    eddy, thomas, audrey = (InstalledVoice(f"com.apple.{it}", it, ["fr_FR"]) for it in names)
    amelie = InstalledVoice("com.apple.voice.compact.fr-CA.Amelie", "Amélie", ["fr_CA"])
    assert find_voice([eddy, thomas, audrey], "fr", "", own="Samantha") == audrey
    assert find_voice([eddy, thomas, audrey], "fr", "", own=thomas.id) == thomas
    assert find_voice([eddy, amelie], "fr", "") == amelie


def test_on_windows_a_voice_with_two_languages_or_none_hides_no_other():
    def token(name, **attributes):
        return SimpleNamespace(Id=name, GetDescription=str, GetAttribute=attributes.__getitem__)

    tokens = [token("Anna", Language="409;9"), token("Mute"), token("Hortense", Language="40C")]
    assert find_voice(sapi_voices(tokens), "fr", "").id == "Hortense"
    assert find_voice(sapi_voices(tokens), "en", "").id == "Anna"
