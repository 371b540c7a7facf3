import shutil
from pathlib import Path

import pytest

from assistant.channels.telegram.incoming import answers
from assistant.hearing import Recogniser
from assistant.hearing.settings import HearingSettings
from assistant.messages import Document
from assistant.souffleur import Souffleur
from tests.channels.telegram.bot_api.markup import RefusedError

ORDER = Path(__file__).with_name("kader-esquive.ogg").read_bytes()  # A synthetic voice.
CALL = Path(__file__).with_name("test-de-perception.ogg").read_bytes()
SHEET = b"Nom;Ilan\nPerception;62\nEsquive;48\n"


@pytest.fixture(scope="module")
def model():
    """Its download must not count against the time that the bot gets to answer or to stop."""
    Recogniser(HearingSettings()).warm_up()


def note(telegram, sound=ORDER):
    return telegram.file(sound) | {"duration": 3, "mime_type": "audio/ogg"}


def document(telegram, content=SHEET, name="Ilan.csv"):
    return telegram.file(content) | {"file_name": name}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.usefixtures("model")
def test_a_voice_note_shows_what_was_heard_and_gets_one_back(party, telegram, gm):
    party.ask(gm, "/souffleur Kader a 50 en Esquive")
    before = len(party.posts)
    heard, ruling = party.answer_to(party.say(gm, voice=note(telegram)), 120).text.split("\n", 1)
    assert heard.startswith("🎤")
    assert "Kader · Esquive" in ruling
    assert "voice" in party.post(before + 1).message


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.usefixtures("model")
def test_results_gather_under_a_call_made_by_voice(party, telegram, gm, lea):
    before = len(party.posts)
    call = party.answer_to(party.say(gm, voice=note(telegram, CALL)), 120)
    assert "voice" in party.post(before + 1).message
    party.press(lea, call, call.button("Lancer"))
    party.ask(lea, "/jet 1d6")
    assert "Nyx · Perception" in call.text


@pytest.mark.slow
@pytest.mark.usefixtures("model")
def test_voice_notes_hold_up_only_their_sender(bot, party, telegram, gm, lea, sam, hold):
    bot.restart(voice_replies=False)
    before = len(party.posts)
    with hold(Recogniser, "transcribe"):
        queue = [party.say(gm, voice=note(telegram)) for _ in range(3)]
        queue.append(party.say(gm, "/jet 1d6"))
        telegram.group("Le mardi", sam).ask(sam, "/jet 1d6")
        party.ask(lea, "/jet 1d6")
        telegram.until(lambda: not telegram.updates)  # From here on, only we have them.
        assert len(party.posts) == before + 1
    bot.restart(voice_replies=False)
    party.answer_to(queue[-1], 120)
    assert [post.quotes for post in party.posts[before + 1 :]] == [m["message_id"] for m in queue]
    assert sum("🎤" in post.text for post in party.posts) == 3


@pytest.mark.slow
@pytest.mark.usefixtures("model")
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
    large = document(telegram) | {"file_size": 20_000_001}
    assert "trop gros" in lea.ask(None, document=large).text
    gone = document(telegram) | {"file_id": "gone"}
    assert "Renvoie" in lea.ask(None, document=gone).text


def test_a_picture_is_not_read_but_its_caption_is(bot, telegram, group, lea):
    photo = [telegram.file(b"picture") | {"width": 9, "height": 9}]
    album = [lea.chat.say(lea, photo=photo) for _ in range(3)]
    assert "images" in lea.chat.answer_to(album[0]).text
    assert lea.ask(None, photo=photo, caption="/jet 1d6").is_roll
    assert len(lea.chat.posts) == 2

    group.say(lea, photo=photo, caption="la carte du secteur")
    assert "images" in group.ask(lea, photo=photo, caption="/fiche").text
    assert group.ask(lea, photo=photo, caption="jet de Perception 50").is_roll
    assert len(group.posts) == 2


def test_statistics_come_as_a_picture(party, telegram, lea):
    party.ask(lea, "/jet perception")
    party.say(lea, "/souffleur tes dés sont truqués")
    telegram.until(lambda: "photo" in party.posts[-1].message, 60)


@pytest.mark.parametrize("caption", ["PNJ", "/fiche PNJ", "Souffleur, c'est un PNJ"])
def test_a_caption_is_read_with_its_file(party, telegram, gm, lea, caption):
    result = party.ask(gm, "/jet 1d6")
    party.ask(
        gm, caption=caption, document=document(telegram), to=result if caption == "PNJ" else None
    )
    roll = party.ask(gm, "/jet Perception d'Ilan, j'ai fait 11").text
    assert "Ilan" in roll
    assert "62" not in roll


def test_a_sheet_sent_during_an_outage_is_still_read(host, telegram, lea):
    request = lea.chat.say(lea, document=document(telegram), age=3600)
    host.start()
    assert "Ilan" in lea.chat.answer_to(request).text


@pytest.mark.parametrize(
    ("kind", "words"), [("document", "exporte en CSV"), ("photo", "tes dés sont truqués")]
)
def test_what_a_group_forbids_comes_in_private(party, telegram, lea, kind, words):
    party.forbidden = {kind}
    party.ask(lea, "/jet perception")
    party.say(lea, f"/souffleur {words}")
    assert party.showing("pas le droit").button("privé")
    lea.ask("/start")
    telegram.until(lambda: any(kind in post.message for post in lea.chat.posts))


def test_a_document_too_large_for_telegram_is_said_so_and_blocks_nothing(bot, server, lea):
    server.faults["sendDocument"].append(RefusedError(413, "Request Entity Too Large"))
    lea.ask("/jet 1d6")
    lea.ask("exporte en CSV")
    lea.chat.showing("Telegram refuse")
    assert lea.ask("/jet 1d6").is_roll


def test_a_long_file_shows_progress_and_holds_up_no_roll(
    party, telegram, gm, lea, hold, monkeypatch
):
    monkeypatch.setattr(answers, "PROGRESS_SECONDS", (0, 60))
    large = document(telegram) | {"file_size": 15_000_000}
    with hold(Souffleur, "answer", when=lambda _, message: isinstance(message.content, Document)):
        request = gm.chat.say(gm, document=large)
        assert "Je lis" in gm.chat.answer_to(request).text
        gm.ask("/jet 1d6")
        gm.chat.showing("1d6")
        assert party.ask(lea, "/jet 1d6").is_roll
    telegram.until(lambda: "Le vendredi" in (last := gm.chat.posts[-1].text) and "Ilan" in last)


def test_a_game_file_sent_in_private_is_for_the_groups_table(party, telegram, gm, lea):
    game = document(telegram, b'format = 1\nname = "Brume"\nextends = "pbta"\n', "brume.toml")
    lea.chat.say(lea, document=game)
    lea.chat.showing("MJ d’en décider")
    gm.chat.say(gm, document=game)
    gm.chat.showing("Brume")
    assert "Brume" in party.ask(lea, "/souffleur réglages").text


def test_large_files_wait_undownloaded_and_a_sheet_passes_them(
    bot, server, telegram, lea, sam, hold
):
    def is_large(_, message):
        return isinstance(message.content, Document) and message.content.name == "large.csv"

    def downloads():
        return sum(method == "getFile" for method, _, _ in server.calls)

    large = document(telegram, name="large.csv") | {"file_size": 15_000_000}
    with hold(Souffleur, "answer", when=is_large):
        for _ in range(5):
            sam.chat.say(sam, document=large)
        sam.ask("/jet 1d6")
        telegram.until(lambda: downloads() >= 2)
        assert "Ilan" in lea.ask(None, document=document(telegram)).text
        assert downloads() == 3
    telegram.until(lambda: downloads() == 6)


@pytest.mark.parametrize("caption", ["livre", "/livre"])
def test_a_book_sent_in_private_answers_the_gm_alone(party, telegram, gm, lea, caption):
    book = "# Le dragon de jade\n\nLe dragon de jade dort sous le lac, et craint le sel noir.\n"
    gm.chat.say(gm, document=document(telegram, book.encode(), "brumes.md"), caption=caption)
    gm.chat.showing("Livre ajouté")
    assert "sel noir" in gm.ask("cherche dans le livre dragon de jade").text
    assert "sel noir" not in party.ask(lea, "/souffleur cherche dans le livre dragon de jade").text
