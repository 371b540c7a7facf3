import shutil
from pathlib import Path

import pytest

from assistant import limits

ORDER = Path(__file__).with_name("kader-esquive.ogg").read_bytes()  # A synthetic voice.
SHEET = b"Nom;Ilan\nPerception;62\nEsquive;48\n"


def note(telegram, sound=ORDER):
    return telegram.file(sound) | {"duration": 3, "mime_type": "audio/ogg"}


def document(telegram, content=SHEET, name="Ilan.csv"):
    return telegram.file(content) | {"file_name": name}


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_a_voice_note_shows_what_was_heard_and_gets_one_back(party, telegram, gm):
    party.ask(gm, "/souffleur Kader a 50 en Esquive")
    before = len(party.posts)
    heard, ruling = party.answer_to(party.say(gm, voice=note(telegram)), 120).text.split("\n", 1)
    assert heard.startswith("🎤")
    assert "Kader · Esquive" in ruling
    assert "voice" in party.post(before + 1).message


def test_a_queue_of_voice_notes_holds_up_only_their_sender(bot, party, telegram, gm, lea, sam):
    bot.restart(voice_replies=False)
    party.ask(gm, "/souffleur Kader a 50 en Esquive")
    last = [party.say(gm, voice=note(telegram)) for _ in range(4)][-1]
    after = party.say(gm, "/jet 1d6")
    telegram.group("Le mardi", sam).ask(sam, "/jet 1d6")
    party.ask(lea, "/jet 1d6")
    assert last["message_id"] not in [post.quotes for post in party.posts]

    bot.restart(voice_replies=False)  # Telegram has been told that we have them.
    party.answer_to(after, 120)
    assert [post.quotes for post in party.posts[-2:]] == [last["message_id"], after["message_id"]]
    assert sum("🎤" in post.text for post in party.posts) == 4


def test_a_note_that_is_not_sound_is_refused_only_if_it_was_for_us(bot, telegram, group, lea):
    group.say(lea, voice=note(telegram, b"junk"))
    assert lea.ask(None, voice=note(telegram, b"junk")).text
    group.ask(lea, "/jet 1d6")
    assert len(group.posts) == 1


def test_a_sheet_goes_in_and_comes_out(bot, telegram, group, lea, sam):
    group.say(sam, document=document(telegram))
    assert "Ilan" in group.ask(lea, caption="/fiche", document=document(telegram)).text
    group.say(lea, "/souffleur exporte ma fiche")
    export = telegram.until(lambda: next((post for post in group.posts if post.upload), None))
    assert "Ilan" not in group.ask(sam, "/jet perception 50").text

    stranger = telegram.person("Zoé")
    name = export.message["document"]["file_name"]
    stranger.ask(None, document=document(telegram, export.upload, name))
    assert "62" in stranger.ask("/jet perception").text


def test_a_file_too_large_or_gone_is_named_as_such(bot, server, telegram, lea):
    large = document(telegram) | {"file_size": limits.FILE_BYTES + 1}
    assert "trop gros" in lea.ask(None, document=large).text
    gone = document(telegram) | {"file_id": "gone"}
    assert "Renvoie" in lea.ask(None, document=gone).text


def test_statistics_come_as_a_picture(party, telegram, lea):
    party.ask(lea, "/jet perception")
    party.say(lea, "/souffleur tes dés sont truqués")
    telegram.until(lambda: "photo" in party.posts[-1].message, 60)
