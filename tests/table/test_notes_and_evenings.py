import pytest

from assistant import limits
from assistant.messages import Kind
from assistant.requests.campaign import (
    Count,
    EndEvening,
    FindNotes,
    Lend,
    RemoveNote,
    SetPresence,
    WriteNote,
)
from assistant.requests.characters import Adjust, ShowSheet, WriteSheet
from assistant.requests.table import ExportRecord, ShowHistory, ShowRecap, Undo
from assistant.table.storage import backups
from rules.sheet import Sheet

WEEK = 7 * 24 * 3600


def found(played, player, topic="", **options):
    return played.ask(player, FindNotes(topic), **options).text.plain()


@pytest.mark.parametrize("topic", ["vassili", "ÉGOUT", "egouts", "Vass", "Vassili bateau"])
def test_a_note_is_found_by_any_word(party, topic):
    party.ask("Léa", WriteNote("Vassili vit dans les égouts"))
    party.ask("Léa", WriteNote("le code est 4471"))
    text = found(party, "Marc", topic)
    assert "Vassili vit dans les égouts" in text
    assert "4471" not in text


@pytest.mark.parametrize("how", [{"secret": True}, {"private": True}])
def test_a_secret_note_is_its_authors_alone(party, how):
    note = WriteNote("trahir Moreau", secret="secret" in how)
    party.ask("Léa", note, private="private" in how)
    for request in (FindNotes("Moreau"), ShowHistory(), ShowRecap(), RemoveNote("Moreau")):
        reply = party.ask("Hugo", request, private=True)
        assert "trahir" not in reply.text.plain()
        assert reply.secret is None
    assert b"trahir" not in party.ask("Hugo", ExportRecord()).document.content
    own = party.ask("Léa", FindNotes("Moreau"))
    assert "trahir" not in own.text.plain() + own.speech
    assert "trahir" in own.secret.text.plain()


def test_a_note_is_removed_by_its_author_and_comes_back_on_undo(party):
    party.ask("Léa", WriteNote("le code est 4471"))
    assert party.ask("Marc", RemoveNote("code")).kind is Kind.ERROR
    party.ask("Léa", RemoveNote("code"))
    assert "4471" not in found(party, "Léa")
    party.ask("Léa", Undo())
    assert "4471" in found(party, "Léa")


def test_removing_one_of_several_asks_which(party):
    for text in ("Wu ment", "Wu paie bien"):
        party.ask("Léa", WriteNote(text))
    asked = party.ask("Léa", RemoveNote("Wu"))
    party.press("Léa", next(button for button in asked.buttons if "ment" in button.label))
    assert "Wu ment" not in found(party, "Léa")
    assert "Wu paie bien" in found(party, "Léa")


def test_notes_survive_a_backup(party):
    party.ask("Léa", WriteNote("le code est 4471"))
    store = party.souffleur.store
    backups.restore(store, backups.back_up(store, party.name), "copy")
    assert "4471" in found(party, "Léa", "code", table="copy")


def test_a_note_has_a_limit(party):
    assert party.ask("Léa", WriteNote("x" * (limits.NOTE_CHARACTERS + 1))).kind is Kind.ERROR


def test_free_text_on_a_sheet_is_a_note_of_that_character(party):
    party.ask("Léa", WriteSheet(None, Sheet(notes=("recherchée sur Mars",))))
    party.ask("Hugo", WriteSheet("Garde", Sheet(notes=("né sur Mars",))))
    assert "recherchée sur Mars" in party.ask("Léa", ShowSheet(None)).text.plain()
    assert found(party, "Marc", "Mars").count("Mars") == 1


def test_coming_back_gives_the_notes_and_who_is_hurt(party):
    party.ask("Hugo", WriteNote("on s'arrête à Locus"))
    party.ask("Hugo", Adjust(("Kader",), "stress", "suffer", 3))
    party.now += WEEK
    party.ask("Hugo", SetPresence(("Nyx",), present=False))
    text = party.ask("Marc", ShowRecap()).text.plain()
    assert "Locus" in text
    assert "Kader" in text


@pytest.mark.parametrize("ended", [True, False])
def test_absence_and_loans_end_with_the_evening(party, ended):
    party.ask("Hugo", SetPresence(("Nyx",), present=False))
    party.ask("Marc", Lend(None, "Chloé"))
    assert party.context("Hugo").party == ["Kader", "Solène"]
    assert party.ask("Chloé", Count(("Kader",), "rez", 1)).kind is Kind.UPDATE
    if ended:
        party.ask("Hugo", EndEvening())
    else:
        party.now += WEEK
    assert party.context("Hugo").party == ["Nyx", "Kader", "Solène"]
    assert party.ask("Chloé", Count(("Kader",), "rez", 2)).kind is Kind.ERROR


def test_nobody_borrows_a_character_unasked(party):
    assert party.ask("Chloé", Lend("Kader", None)).kind is Kind.ERROR


def test_a_note_answers_a_question_on_the_story(party):
    party.ask("Hugo", WriteNote("le prisonnier s'appelle Snik"))
    assert "Snik" in party.say("Léa", "comment s'appelait le prisonnier ?").text.plain()


def test_a_secret_note_changes_no_public_answer(party):
    question = "comment s'appelle le traître ?"
    before = [party.say(who, question).text for who in ("Léa", "Hugo")]
    party.ask("Hugo", WriteNote("le traître s'appelle Moreau"), private=True)
    assert [party.say(who, question).text for who in ("Léa", "Hugo")] == before
    assert "Moreau" not in party.say("Léa", question, private=True).text.plain()
    assert "Moreau" in party.say("Hugo", question, private=True).text.plain()


def test_a_reminder_is_a_note_unless_it_has_an_hour(party):
    party.say("Hugo", "rappelle-nous la prochaine fois qu'on doit voir Orlov")
    assert "heure" in party.say("Hugo", "rappelle-moi demain à 18h de poster").text.plain()
    notes = party.ask("Léa", FindNotes()).text.plain()
    assert notes.endswith("› on doit voir Orlov")


@pytest.mark.parametrize("words", ["dis au MJ que je garde la puce", "/mj je garde la puce"])
def test_a_word_for_the_game_master(party, words):
    reply = party.say("Léa", words)
    assert "puce" not in reply.text.plain()
    assert reply.secret.to.name == "Hugo"
    assert "je garde la puce" in reply.secret.text.plain()


def test_the_recap_tells_the_story_before_the_dice(party):
    party.say("Léa", "j'ai 500 crédits")
    party.say("Léa", "je gagne 200 crédits")
    party.say("Léa", "jet d'Infosec", [31])
    party.say("Hugo", "le Garde est mort")
    party.say("Hugo", "le Garde gagne 70 crédits")
    party.ask("Hugo", WriteNote("Orlov a fui"))
    reply = party.ask("Marc", ShowRecap())
    text = reply.text.plain().replace("\xa0", " ")
    order = ["Orlov a fui", "Morts : Garde", "Nyx : Crédits +200", "1 réussite sur 1 test"]
    assert sorted(order, key=text.index) == order
    assert "70" not in text
    assert "Orlov" in reply.speech
    assert "réussite" not in reply.speech


def test_so_many_last_rolls(party):
    for die in (11, 21, 31):
        party.say("Léa", "jet d'Infosec", [die])
    party.ask("Hugo", WriteNote("Orlov a fui"))
    _, *rolls = party.say("Hugo", "les 2 derniers jets").text.plain().splitlines()
    assert [roll.split("🎲")[1].split()[0] for roll in rolls] == ["21", "31"]
