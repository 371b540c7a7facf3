from contextlib import closing

import pytest

from assistant.messages import Document, Message, Sender
from assistant.requests.campaign import Count, Lend
from assistant.requests.characters import PlayAs, RenameCharacter, WriteSheet
from assistant.requests.fights import ChangeOffers, StartFight
from assistant.requests.rolls import Attack, Attempt
from assistant.requests.table import ExportRecord, LinkTable, Undo
from assistant.table.storage import backups, erasing
from assistant.table.storage.store import Store
from rules.check import Check
from rules.dice import parse
from rules.sheet import Sheet, Weapon

KNIFE = Weapon("couteau", "blades", parse("1d10+2"))
BOOK = Document("intrigue.md", "# Le traître\n\nVassili ment à tous.".encode(), is_book=True)


def record(table, **options):
    return table.ask("Hugo", ExportRecord("csv"), **options).document.content


def on_disk(table):
    return b"".join(path.read_bytes() for path in table.home.rglob("*") if path.is_file())


@pytest.fixture
def evening(party):
    party.say("Zoé", "2d6", table="other")
    party.ask("Léa", RenameCharacter(None, "Ombre"))
    party.say("Marc", "jet de Perception pour Ombre", id="1")
    party.say("Hugo", "jet secret de Perception pour Kader")
    party.ask("Hugo", StartFight())
    party.say("Marc", "jet d'Esquive", [42])
    party.say("Marc", "non, à -20")
    return party


def test_a_backup_restores_whole_on_another_machine(evening, tmp_path):
    content = backups.encoded(evening.souffleur.store, "table")
    state, history = evening.state, record(evening)
    evening.home = tmp_path / "elsewhere"
    evening.restart()
    for _ in range(30):  # Its entries' numbers are taken.
        evening.say("Zoé", "2d6", table="other")
    backups.restore(evening.souffleur.store, backups.decoded(content), "table")
    assert (evening.state, record(evening)) == (state, history)
    evening.ask("Hugo", Undo())
    (test,) = evening.say("Marc", "j'avais oublié le +10").facts["tests"]
    assert (test["roll"], test["modifier"]) == (42, 10)


def test_another_process_sees_a_restore_at_once(evening):
    with closing(Store(evening.home, "fr")) as other:
        backup, state = backups.back_up(other, "table"), evening.state
        evening.say("Marc", "j'ai 90 en Esquive")
        backups.restore(other, backup, "table")
    assert evening.state == state


@pytest.mark.parametrize(
    "spoil",
    [
        lambda content: content[:-50],
        lambda content: content.replace(b'"souffleur_backup":2', b'"souffleur_backup":3'),
        lambda content: content.replace(b'"game":"eclipse_phase"', b'"game":"chess"'),
        lambda content: b"\xff",
    ],
)
def test_a_damaged_or_newer_backup_is_refused(evening, spoil):
    content = backups.encoded(evening.souffleur.store, "table")
    with pytest.raises(backups.NotABackupError):
        backups.decoded(spoil(content))


def test_a_deleted_table_leaves_nothing_on_disk_under_any_of_its_names(evening):
    evening.say("Hugo", "je joue Figurant", table="room")
    code = evening.ask("Hugo", LinkTable()).facts["code"]
    evening.ask("Hugo", LinkTable(code), table="room")
    store = evening.souffleur.store
    assert erasing.delete_table(store, "room") == ["table", "room"]
    assert backups.tables(store) == ["other"]
    assert not [name for name in (b"Kader", b"Hugo", b"Figurant") if name in on_disk(evening)]


def test_a_deleted_player_leaves_nothing_on_disk_and_the_others_play_on(evening):
    kader = evening.state.characters["Kader"]
    erasing.delete_player(evening.souffleur.store, "table", "Léa")
    assert not [name for name in ("Léa", "Nyx", "Ombre") if name.encode() in on_disk(evening)]
    assert evening.state.characters["Kader"] == kader
    assert set(evening.state.fight.initiatives) == {"Kader", "Solène", "Garde"}
    assert b"Esquive" in record(evening)
    assert evening.ask("Hugo", Undo()).kind == "error"
    assert evening.say("Hugo", "suivant").kind == "update"


def test_a_deleted_player_is_gone_from_waiting_damage_and_from_what_they_borrowed(party):
    player = "user-4242"
    party.souffleur.ask(Message("table", Sender(player, "Zoé"), ""), PlayAs("Vega"))
    party.ask("Hugo", WriteSheet("Vega", Sheet({"blades": 90}, weapons=(KNIFE,))))
    party.ask("Hugo", Lend("Kader", "Zoé"))
    stab = Attack((Attempt(None, Check(declared=12)), Attempt("Nyx", Check())), defended=False)
    party.souffleur.ask(Message("table", Sender(player, "Zoé"), ""), stab)
    party.ask("Hugo", ChangeOffers(amount=7))
    assert party.state.characters["Kader"].absence.borrower == player
    erasing.delete_player(party.souffleur.store, "table", player)
    assert not [name for name in (player, "Zoé", "Vega") if name.encode() in on_disk(party)]
    assert [(it.who, it.offer.amount) for it in party.state.waiting] == [("Nyx", 7)]
    assert "Kader" in party.context("Hugo").absent


def test_a_deleted_table_takes_its_books_with_it_unless_a_copy_has_them(evening):
    store = evening.souffleur.store
    evening.say("Hugo", BOOK)
    backups.restore(store, backups.back_up(store, "table"), "copy")
    erasing.delete_table(store, "table")
    assert b"Vassili" in on_disk(evening)
    erasing.delete_table(store, "copy")
    assert b"Vassili" not in on_disk(evening)


def test_deleting_the_game_master_frees_the_seat_and_keeps_their_cast(evening):
    evening.say("Hugo", BOOK, private=True)
    evening.ask("Hugo", Count((), "Alerte", 1, maximum=6), private=True)
    erasing.delete_player(evening.souffleur.store, "table", "Hugo")
    assert b"Hugo" not in on_disk(evening)
    assert b"Vassili" not in on_disk(evening)
    assert "Alerte" in evening.state.backstage
    assert evening.state.setup.game_master is None
    assert "Garde" in evening.state.characters
