import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from assistant.config import Config
from assistant.messages import Kind, Standing
from assistant.requests import Chatter
from assistant.requests.characters import PlayAs, SetScores, WriteSheet
from assistant.requests.rolls import RollDice
from assistant.requests.table import ChooseGame, LinkTable, SeatGameMaster, ShowRecap, Undo
from assistant.souffleur import Souffleur
from assistant.table.actions import record
from assistant.table.storage import store
from rules.dice import parse
from rules.sheet import Sheet

DIE = RollDice(parse("1d10000"))


def connect(table):
    return closing(sqlite3.connect(table.home / store.FILE_NAME, isolation_level=None))


def test_a_repeated_message_gets_the_stored_answer(table):
    first = table.ask("Léa", DIE, id="7")
    table.restart()
    assert table.say("Léa", "1d6", id="7") == first
    assert table.ask("Léa", DIE, id="7", table="other").entry != first.entry


def test_chatter_writes_nothing(party):
    with connect(party) as watcher:
        before = watcher.execute("PRAGMA data_version").fetchone()
        assert party.ask("Léa", Chatter(), id="1", table="new").kind is Kind.SILENCE
        assert watcher.execute("PRAGMA data_version").fetchone() == before


def test_each_game_keeps_its_own_sheets(party):
    party.ask("Hugo", ChooseGame("indecises"))
    party.ask("Léa", SetScores(None, {"perception": 2}))
    party.ask("Hugo", ChooseGame("eclipse_phase"))
    assert party.state.sheets["Nyx"].scores["perception"] == 55


def test_threads_and_connections_lose_no_change_and_double_none(table):
    table.ask("Léa", SetScores(None, {"fray": 0}))
    with closing(Souffleur(Config(home=table.home))) as other, ThreadPoolExecutor(6) as pool:

        def raise_score(number):
            message = table.message("Léa", "", id=str(number // 2))
            souffleur = other if number % 2 else table.souffleur
            return souffleur.ask(message, SetScores(None, {"fray": 1}, relative=True))

        replies = list(pool.map(raise_score, range(120)))
    assert replies[::2] == replies[1::2]
    assert table.state.sheets["Léa"].scores["fray"] == 60


def test_a_roll_looks_through_no_table_of_the_file(party):
    statements = []
    with party.souffleur.store.transaction(write=False) as connection:
        connection.set_trace_callback(statements.append)
    party.ask("Léa", DIE, id="1")
    for player in ("Léa", "Hugo"):
        party.context(player).last_roll(None)
    with connect(party) as reader:
        queries = [each for each in statements if each.startswith("SELECT")]
        steps = [row[3] for each in queries for row in reader.execute(f"EXPLAIN QUERY PLAN {each}")]
    assert steps
    assert not [step for step in steps if step.startswith("SCAN") or "TEMP B-TREE" in step]


def test_a_locked_file(party, monkeypatch):
    monkeypatch.setattr(store, "LOCK_PATIENCE", 0.01)
    party.restart()
    with connect(party) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert "bloque" in party.ask("Léa", DIE).text.plain()
    assert party.ask("Léa", DIE).kind is Kind.DICE


def test_the_record_is_read_while_another_writes(party):
    party.ask("Léa", DIE)
    with connect(party) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert "1 jet" in party.ask("Léa", ShowRecap()).text.plain().replace("\xa0", " ")


def test_dice_are_rolled_while_the_record_is_being_read(party, monkeypatch):
    party.ask("Léa", DIE)
    known, meanwhile = record.known, []

    def interrupted(journal, **order):
        for entry in known(journal, **order):
            meanwhile.append(pool.submit(party.ask, "Marc", DIE).result(timeout=60).kind)
            yield entry

    monkeypatch.setattr(record, "known", interrupted)
    with ThreadPoolExecutor(1) as pool:
        recap = party.ask("Léa", ShowRecap())
    assert set(meanwhile) == {Kind.DICE}
    assert "1 jet" in recap.text.plain().replace("\xa0", " ")


def test_a_full_disk_changes_nothing(party):
    before = party.state
    with party.souffleur.store.transaction(write=False) as connection:
        connection.execute("PRAGMA max_page_count = 1")
    big = Sheet({f"Compétence numéro {number}": 10 for number in range(280)})
    assert "disque est plein" in party.ask("Léa", WriteSheet(None, big)).text.plain()
    assert party.state == before


def test_a_home_that_cannot_be_a_folder(table):
    table.home.write_text("")
    assert "droit d’écrire" in table.ask("Léa", DIE).text.plain()


def test_a_code_links_two_tables_once(party):
    party.ask("Zoé", PlayAs("Ilsa"), table="group")
    issued = party.ask("Hugo", LinkTable())
    code = issued.facts["code"]
    assert code in issued.secret.text.plain()
    assert code not in issued.text.plain()
    assert party.ask("Zoé", LinkTable(code.lower()), table="group").kind is Kind.UPDATE
    assert party.ask("Max", LinkTable(code), table="third").kind is Kind.ERROR
    party.ask("Zoé", SetScores(None, {"fray": 33}), table="group")
    assert list(party.state.characters) == ["Nyx", "Kader", "Solène", "Garde", "Ilsa"]
    assert party.state.sheets["Ilsa"].scores == {"fray": 33}


def test_an_empty_table_that_issues_the_code_joins_the_other(party):
    code = party.ask("Hugo", LinkTable(), table="new").facts["code"]
    party.ask("Hugo", LinkTable(code))
    assert party.souffleur.store.resolve("new") == party.name


def test_a_code_expires(party):
    code = party.ask("Hugo", LinkTable()).facts["code"]
    party.now += 3600
    assert party.ask("Zoé", LinkTable(code), table="group").kind is Kind.ERROR


def test_a_linked_group_keeps_its_gm(table):
    room = {"table": "room", "standing": Standing.HOST}
    table.ask("Salon", SeatGameMaster(), **room)
    table.ask("Salon", PlayAs("Nyx"), **room)
    table.ask("Hugo", SeatGameMaster())
    table.ask("Hugo", LinkTable(table.ask("Salon", LinkTable(), **room).facts["code"]))
    assert table.state.setup.game_master.id == "Hugo"
    assert table.ask("Léa", PlayAs("Nyx")).kind is Kind.UPDATE
    assert table.ask("Hugo", Undo(2)).kind is Kind.ERROR


def test_a_write_waits_for_the_disk(table, monkeypatch):
    monkeypatch.undo()
    with table.souffleur.store.transaction(write=False) as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
