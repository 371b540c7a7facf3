"""Write the fixture of a new store format, once: `python -m tests.formats.freeze`."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from assistant.formats import FORMAT
from assistant.messages import Document, Kind, Standing
from assistant.table.storage.store import FILE_NAME
from tests.conftest import PlayedTable
from tests.games.test_own_games import BRUME
from tests.test_evening import EVENINGS, play

LAST_WORDS = (
    ("Hugo", "règle maison : dans le noir, c'est -30", []),
    ("Hugo", "règle maison : un 99 enraye l'arme", []),
    ("Léa", "quand je dis furtif, c'est Infiltration", []),
    ("Hugo", "initiative", [4, 9, 2]),
    ("Hugo", "suivant", []),
    ("Hugo", "jet secret de Perception pour Nyx", [67]),
    ("Marc", "Kader attaque Nyx avec son pistolet lourd", [45, 80, 3, 4]),
    ("Léa", "furtif dans le noir", [82]),
)
# By table, what the transcripts leave out. The GM says it all.
OTHER_TABLES = {
    "campaign": (
        "fiche de Nyx : Perception 55, VOL 16, Endurance 30",
        "Nyx a 2500 crédits",
        "horloge Alerte : 2 sur 6",
        "Nyx se réincarne dans un Exalté",
        "nouveau PNJ Garde : Perception 45",
        "ajoute 3 copies du Garde",
        "note : le sas est piégé",
        "supprime la dernière note",
    ),
    "fifth": (
        "on joue à D&D 5",
        "fiche de Brok : FOR 16, DEX 12, CON 14, PV 30",
        "Brok prend 8 dégâts",
        "repos long",
    ),
    "own-game": (Document("brume.toml", BRUME.encode()),),
}


def fill(table):
    """Each transcript at a table of its own. That of Eclipse Phase is left in mid-fight."""
    for path in EVENINGS:
        table.name = path.stem
        play(table, path.read_text(encoding="utf-8"))
    for name, said in OTHER_TABLES.items():
        for words in ("je suis le MJ", *said):
            reply = table.say("Hugo", words, table=name)
            assert reply.kind is Kind.UPDATE, (words, reply.text.plain())
    table.name = "eclipse-phase"
    code = table.say("Hugo", "lie la table").facts["code"]
    table.say("Salon", f"lie la table {code}", table="room", standing=Standing.HOST)
    table.say("Hugo", "nouveau PNJ Assassin : Lames 80", private=True)
    for player, words, dice in LAST_WORDS:
        table.say(player, words, dice, id=words)


def main():
    with tempfile.TemporaryDirectory() as home:
        table = PlayedTable(Path(home))
        fill(table)
        table.souffleur.close()
        with closing(sqlite3.connect(Path(home, FILE_NAME))) as connection:
            dump = [*connection.iterdump(), f"PRAGMA user_version = {FORMAT};\n"]
    with Path(__file__).with_name(f"{FORMAT}.sql").open("x", encoding="utf-8") as fixture:
        fixture.write("\n".join(dump))


if __name__ == "__main__":
    main()
