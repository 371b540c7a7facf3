"""The table's own books: added, searched, kept private, and removed."""

import pytest

from assistant import limits
from assistant.messages import Document, Kind
from assistant.requests.rulebook import ListBooks, RemoveBook, Search
from assistant.requests.table import Undo
from assistant.rulebook.library import index
from assistant.rulebook.library.passages import LONGEST_PASSAGE, excerpts
from tests.documents.samples import pdf

TEXT = """# Voyages

## Chameaux

Un chameau porte **150 kilos** et parcourt 40 kilomètres par jour.

## Tempêtes de sable

Une tempête de sable dure 1d6 heures. Dehors, on perd 2 points par heure.

| Abri | Protection |
| --- | --- |
| Tente | 1 |
| Grotte | 2 |

## Puits

Creuser un puits prend trois jours.
"""
BOOK = Document("désert.md", TEXT.encode(), is_book=True)
STORM = Search((("tempete",), ("sable",)))


def shown(reply):
    return reply.text.plain().replace("\u00a0", " ").split("\n")


def test_a_question_that_no_entry_settles_is_quoted_from_the_book(party):
    assert shown(party.say("Hugo", BOOK))[0] == "Livre ajouté : désert, 4 passages."
    reply = party.say("Léa", "une tempête de sable, ça dure combien de temps ?")
    assert reply.facts == {"rule": "book"}
    assert shown(reply)[:3] == [
        "Recherche dans les livres, à vérifier :",
        "Tempêtes de sable · désert",
        "Une tempête de sable dure 1d6 heures. Dehors, on perd 2 points par heure.",
    ]


def test_an_entry_comes_first_and_the_books_are_a_button(party):
    party.say("Hugo", Document("maison.md", b"# Rafale\n\nUne rafale vide le chargeur.", "livre"))
    reply = party.say("Léa", "une rafale, ça consomme combien de balles ?")
    assert reply.facts == {"rule": "ep.combat.burst"}
    search = next(button for button in reply.buttons if "livres" in button.label)
    assert "vide le chargeur" in party.press("Léa", search).text.plain()


@pytest.mark.parametrize("words", ["les chameaux", "chamaeu", "le prix d'un chameau"])
def test_a_search_bears_with_endings_slips_and_further_words(party, words):
    party.say("Hugo", BOOK)
    assert "150 kilos" in party.say("Léa", f"cherche dans le livre {words}").text.plain()


def test_what_the_book_does_not_hold_is_said_to_be_unknown(party):
    party.say("Hugo", BOOK)
    reply = party.ask("Léa", Search((("baleine",), ("harpon",), ("jour",))))
    assert reply.kind == Kind.UNKNOWN
    assert "les livres de la table" in reply.text.plain()


@pytest.mark.slow
def test_a_pdf_is_quoted_with_its_page(party):
    first = [(72, 700, "PUITS"), (72, 680, "Creuser un puits prend trois jours de travail.")]
    second = [(72, 700, "TEMPETES"), (72, 680, "Une tempete de sable dure 1d6 heures.")]
    added = party.say("Hugo", Document("désert.pdf", pdf(first, second), "le livre de règles"))
    assert "2 pages" in added.text.plain()
    assert shown(party.ask("Léa", STORM))[1] == "TEMPETES · désert · p. 2"


@pytest.mark.slow
def test_a_scan_is_refused(party):
    reply = party.say("Hugo", Document("scan.pdf", pdf([], []), is_book=True))
    assert reply.kind == Kind.ERROR
    assert "aucun texte" in reply.text.plain()
    assert not party.state.books


def test_a_book_of_headings_alone_is_refused(party):
    outline = b"# Les puits\n\n## Creuser\n\n# Les tempetes de sable\n"
    assert party.say("Hugo", Document("plan.md", outline, is_book=True)).kind == Kind.ERROR
    assert not party.state.books


def test_markdown_that_is_no_sheet_is_a_book_without_a_word(party):
    party.say("Hugo", Document("désert.md", TEXT.partition("|")[0].encode()))
    assert len(party.state.books) == 1


def test_a_player_neither_adds_nor_removes_one_nor_fills_the_disk(party):
    assert party.say("Léa", BOOK).kind == Kind.ERROR
    assert not (party.home / index.FOLDER).exists()
    party.say("Hugo", BOOK)
    assert party.ask("Léa", RemoveBook("désert")).kind == Kind.ERROR


def test_a_book_added_in_private_is_the_game_masters_alone_and_in_private(party):
    party.say("Hugo", BOOK, private=True)
    for player, private in [("Léa", False), ("Léa", True), ("Hugo", False)]:
        assert party.ask(player, STORM, private=private).kind == Kind.UNKNOWN
        assert "désert" not in party.ask(player, ListBooks(), private=private).text.plain()
    assert "désert" not in party.say("Léa", "historique").text.plain()
    assert party.ask("Hugo", STORM, private=True).kind == Kind.RULE


@pytest.mark.parametrize("named", ["désert", "1", "Dés", ""])
def test_they_are_listed_and_removed_and_that_can_be_undone(party, named):
    party.say("Hugo", BOOK)
    assert shown(party.say("Léa", "livres"))[1] == "1. désert"
    assert shown(party.say("Hugo", f"retire le livre {named}")) == ["Livre retiré : désert."]
    assert party.ask("Léa", STORM).kind == Kind.UNKNOWN
    party.ask("Hugo", Undo())
    assert party.ask("Léa", STORM).kind == Kind.RULE


def test_a_book_of_the_same_title_is_replaced_and_its_old_index_goes_later(party):
    for _ in range(2):
        party.say("Hugo", BOOK)
    assert len(party.state.books) == 1
    party.now += index.KEPT_SECONDS + 1
    party.say("Hugo", Document("autre.md", TEXT.encode(), is_book=True))
    assert {path.name for path in (party.home / index.FOLDER).iterdir()} == {*party.state.books}


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100])
def test_a_lost_or_damaged_index_costs_only_its_book(party, content):
    party.say("Hugo", BOOK)
    (path,) = (party.home / index.FOLDER).iterdir()
    path.unlink() if content is None else path.write_bytes(content)
    assert party.ask("Léa", STORM).kind == Kind.UNKNOWN
    assert "à ajouter de nouveau" in party.ask("Léa", ListBooks()).text.plain()


def test_past_a_limit_a_book_is_refused_and_leaves_no_file(party, monkeypatch):
    monkeypatch.setattr(limits, "BOOKS_PER_TABLE", 1)
    party.say("Hugo", BOOK)
    assert party.say("Hugo", Document("autre.md", TEXT.encode(), "livre")).kind == Kind.ERROR
    monkeypatch.setattr(limits, "BOOK_CHARACTERS", 100)
    assert party.say("Hugo", BOOK).kind == Kind.ERROR
    assert len(list((party.home / index.FOLDER).iterdir())) == 1


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        TEXT.encode("utf-16"),
        TEXT.replace("ê", "e\u0302").encode(),
    ],
)
def test_a_file_is_read_however_it_was_saved(party, content):
    party.say("Hugo", Document("désert.txt", content, is_book=True))
    assert shown(party.ask("Léa", STORM))[1] == "Tempêtes de sable · désert"


def test_passages_are_short_and_lose_no_word():
    page = "TITRE\n" + "Une phrase assez longue pour compter.\n" * 60 + "x" * 1000
    found = list(excerpts([page]))
    assert all(len(it.text) <= LONGEST_PASSAGE and it.headings == ("TITRE",) for it in found)
    assert "".join("".join(it.text for it in found).split()) == "".join(page.split()[1:])


def test_each_part_of_a_long_table_keeps_its_head():
    page = "# Prix\n| Objet | Prix |\n" + "| Une corde de chanvre | 12 |\n" * 40
    assert all(it.text.startswith("Objet | Prix\n") for it in excerpts([page]))
