"""Sheet files and pasted stat blocks. The first byte picks the file's name, language and game."""

import json
import random
from contextlib import suppress
from itertools import product

import atheris
import msgspec

import locales
from fuzz.harness import run

with atheris.instrument_imports(include=["assistant", "rules"]):
    from assistant.errors import ExplainedError
    from assistant.messages import Document
    from assistant.requests.characters import WriteSheet
    from assistant.sheets import files
    from assistant.sheets.thresholds import read_grid
    from rules.games import GAMES
    from rules.rulings import RefusedError

READINGS = list(product(("a.txt", "a.csv", "a.json"), locales.LANGUAGES, GAMES))
SEEDS = 100  # A new sample at each run: reading them all would take over a minute.
STAT_BLOCK = """Nom : Garde
COG COO INT REF AST SOM VOL
15 20 10 25 5 30 12
Endurance 35, Audace 2, Armure 6/8
Compétences : Esquive 36 (Lames), Pilotage : Aéronefs 45, Perception 45
Pistolet lourd (2d10+4, PA -4)"""
GRID = "Niveau;Juste;Correct;Classe;Parfait\n0;40;55;75;95\n1;35-49;50+;70;90"


def try_one(data: bytes) -> None:
    if not data:
        return
    (name, language, game), content = READINGS[data[0] % len(READINGS)], data[1:]
    try:
        for sheet in files.read(Document(name, content), language, game):
            assert msgspec.json.decode(msgspec.json.encode(sheet), type=WriteSheet) == sheet
    except ExplainedError as error:
        error.message(language)
    if GAMES[game].terms.scale_grades:
        with suppress(RefusedError):
            assert read_grid(content.decode(errors="replace"), GAMES[game].terms)


def seeds() -> list[bytes]:
    from tests.sheets import test_spreadsheets as grids
    from tests.sheets import test_tools as tools

    files = [STAT_BLOCK.encode(), GRID.encode(), tools.EXPORT.content]
    files += [json.dumps(saved).encode() for saved in (tools.CREATOR, tools.EP1E, tools.FRENCH)]
    layouts = (grids.ACROSS, grids.DOWN, grids.PAIRS)
    files += [save(rows).content for save in grids.SAVED.values() for rows in layouts]
    every = [bytes([reading]) + file for file in files for reading in range(len(READINGS))]
    return random.sample(every, SEEDS)


def words() -> set[str]:
    sections = product(locales.LANGUAGES, GAMES, ("traits", "stats"))
    names = {names[0] for section in sections for names in locales.terms(*section).values()}
    return names | {"null", "1e999", "NaN", "-1", "[]", "{}", "2d10", "\n", ";", "\t", "²"}


if __name__ == "__main__":
    run(try_one, seeds(), words(), longest=6_000)
