"""Importing a sheet, from its bytes to the reply, commit included.

The peer is the floor: the standard library, or openpyxl, only parsing the same bytes.
Files named on the command line are timed too.
"""

import csv
import io
import json
import statistics
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from openpyxl import Workbook, load_workbook

import locales
from assistant.config import Config
from assistant.messages import Document, Kind, Message, Sender
from assistant.souffleur import Souffleur
from rules.games import GAMES

GAME = GAMES["eclipse_phase"].definition

RUNS = 9
SAVE_BYTES = 400_000


def name(language: str, trait: str) -> str:
    return locales.name_of(language, "eclipse_phase", "traits", trait)


def creator_save() -> bytes:
    """As in a real one, most of its weight is rule text and figures that we do not need."""
    noise = {f"ratioCost{number}Mod": 1 for number in range(60)}
    skills = [{"name": name("en", skill), "baseValue": 30, **noise} for skill in GAME.skills]
    aptitudes = [{"abbreviation": key.upper(), "value": 15, **noise} for key in GAME.aptitudes]
    ego = {"aptitudesSavePacks": aptitudes, "skillsSavePacks": skills}
    save = {"versionNumber": 1.52, "charSavePack": {"charName": "Ilsa", "egoSavePack": ego}}
    text = "Rule text. " * ((SAVE_BYTES - len(json.dumps(save))) // (11 * len(skills)))
    for skill in skills:
        skill["description"] = text
    return json.dumps(save).encode()


def party(size: int) -> list[list[object]]:
    traits = [name("fr", trait) for trait in (*GAME.aptitudes, *GAME.skills)]
    return [["Nom", *traits], *([f"Sbire {n}", *[10 + n % 20] * len(traits)] for n in range(size))]


def documents() -> Iterator[Document]:
    yield Document("creator.json", creator_save())
    header, scores = party(1)
    block = ", ".join(
        f"{trait} {score}" for trait, score in zip(header[1:], scores[1:], strict=True)
    )
    yield Document("block.txt", block.encode())
    for size in (20, 200):
        rows, book, content = party(size), Workbook(), io.BytesIO()
        yield Document(f"party-{size}.csv", "\n".join(";".join(map(str, r)) for r in rows).encode())
        for row in rows:
            book.active.append(row)
        book.save(content)
        yield Document(f"party-{size}.xlsx", content.getvalue())
    for path in map(Path, sys.argv[1:]):
        yield Document(path.name, path.read_bytes())


def parse_only(document: Document) -> object:
    if document.name.endswith(".json"):
        return json.loads(document.content)
    if document.name.endswith(".xlsx"):
        return list(load_workbook(io.BytesIO(document.content), read_only=True).active.values)
    return list(csv.reader(io.StringIO(document.content.decode()), delimiter=";"))


def imported(souffleur: Souffleur, tables: Iterator[int], document: Document) -> None:
    """Each time at a new table, so that there is always something to write."""
    reply = souffleur.answer(Message(str(next(tables)), Sender("1", "Léa"), document))
    assert reply.kind is Kind.UPDATE, reply.text.plain()


def milliseconds(work: Callable[[], object]) -> tuple[float, float]:
    """The first time, which loads libraries and words, and the median of the next."""
    first, *others = timeit.repeat(work, number=1, repeat=RUNS + 1)
    return 1000 * first, 1000 * statistics.median(others)


def main() -> None:
    tables = iter(range(sys.maxsize))
    print(f"{'':36}{'kB':>5}{'first ms':>10}{'median ms':>11}{'parsing alone':>15}")
    with tempfile.TemporaryDirectory() as home, closing(Souffleur(Config(Path(home)))) as souffleur:
        for document in documents():
            first, median = milliseconds(partial(imported, souffleur, tables, document))
            _, floor = milliseconds(partial(parse_only, document))
            size = len(document.content) / 1000
            print(f"{document.name:36}{size:5.0f}{first:10.1f}{median:11.1f}{floor:15.1f}")


if __name__ == "__main__":
    main()
