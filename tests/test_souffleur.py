import pytest

import locales
from assistant import limits
from assistant.messages import Document, Kind, Sound
from assistant.replies.words import Words
from assistant.requests.characters import PlayAs, SetScores, WriteSheet
from assistant.requests.table import ChooseGame, ChooseLanguage, SetOption
from rules.games import GAMES
from rules.sheet import Sheet


@pytest.mark.parametrize(
    "content",
    [
        "",
        "\0\ud800 {0} {x} %s",
        "a " * limits.MESSAGE_CHARACTERS,
        "1d0",
        Document("fiche.json", b"{"),
        Document("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256))),
        Sound(b"not a sound"),
    ],
    ids=lambda content: ascii(content)[:30],
)
def test_bad_input_gets_a_short_answer_and_changes_nothing(party, content):
    before = party.state
    reply = party.say("Léa", content)
    assert reply.kind in (Kind.ERROR, Kind.UNKNOWN)
    assert 0 < len(reply.text.plain()) < 300
    assert party.state == before


def test_an_accent_is_the_same_however_it_is_encoded(party):
    reply = party.say("Le\u0301a", "jet de Perception", [30])
    assert reply.facts["tests"][0]["character"] == "Nyx"


def test_an_overheard_noise_gets_silence(party):
    assert party.say("Léa", Sound(b"not a sound"), addressed=False).kind is Kind.SILENCE


def test_chatter_leaves_a_question_pending(table):
    table.say("Léa", "jet de Perception", [30])
    assert table.say("Léa", "qui veut du café ?", addressed=False).kind is Kind.SILENCE
    assert table.say("Léa", "55", addressed=False).facts["tests"][0]["success"]


def test_asking_whether_it_is_a_request_changes_nothing(party):
    def overheard(text):
        return party.souffleur.is_request(party.message("Léa", text, addressed=False))

    assert [overheard("jet de Perception"), overheard("il pleut")] == [True, False]
    assert party.context("Léa").last_roll(None) is None


def test_an_export_comes_back_whole_at_another_table(party):
    party.say("Léa", "je prends une blessure")
    document = party.say("Léa", "exporte ma fiche").document
    assert party.say("Léa", document, table="other").kind is Kind.UPDATE
    assert party.context("Léa", table="other").sheets["Nyx"] == party.state.sheets["Nyx"]


def test_an_imported_sheet_becomes_the_players_character_and_not_the_gms(party):
    document = Document("ilsa.csv", b"Nom,Ilsa\nPerception,40\nEsquive,50\n")
    party.say("Hugo", document)
    party.say("Léa", document)
    assert [party.context(player).speaker for player in ("Hugo", "Léa")] == [None, "Ilsa"]


def test_a_bug_costs_one_request_and_changes_nothing(party, monkeypatch, caplog):
    before = party.state
    with monkeypatch.context() as broken:
        broken.setattr("assistant.replies.delivery.delivered", None)
        reply = party.souffleur.answer(party.message("Léa", "j'ai 1 en Esquive"))
    assert (reply.kind, party.state) == (Kind.ERROR, before)
    assert "TypeError" in caplog.text


@pytest.mark.parametrize("language", locales.LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_example_of_the_help_works(party, game, language):
    party.ask("Hugo", ChooseGame(game))
    party.ask("Hugo", ChooseLanguage(language))
    party.ask("Hugo", SetOption("house_scale", True))
    party.ask("Hugo", WriteSheet("Guard", Sheet({"perception": 2}), npc=True))
    party.ask("Hugo", SetScores("Kader", {"durability": 3}))
    party.ask("Hugo", PlayAs("Nyx"))
    for example in Words(language, game)("help.examples").splitlines():
        assert party.say("Hugo", example).kind not in (Kind.UNKNOWN, Kind.ERROR), example


def test_a_sheet_sorts_accented_skills_among_the_others(table):
    table.ask("Léa", WriteSheet(None, Sheet({"infosec": 1, "Éloquence": 2, "Cuisine": 3})))
    assert "Cuisine 3, Éloquence 2, Infosec 1" in table.say("Léa", "ma fiche").text.plain()
