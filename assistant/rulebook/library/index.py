"""One SQLite file for each book, written once. It is apart from the store, so it delays no roll."""

import re
import secrets
import sqlite3
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import closing, suppress
from pathlib import Path

from assistant.rulebook.library.passages import Excerpt
from assistant.rulebook.stems import stem_of

FOLDER = "books"  # In the home folder.
KEPT_SECONDS = 7 * 24 * 3600  # After its book is removed, so that the removal can be undone.

_NAME = re.compile(r"[0-9a-f]{32}")
_WORD = re.compile(r"[a-z]+|[0-9]+")
_SCHEMA = """
    CREATE TABLE book (language TEXT NOT NULL, passages INTEGER NOT NULL, words TEXT NOT NULL);
    CREATE TABLE passages (text TEXT NOT NULL, heading TEXT NOT NULL, page INTEGER NOT NULL);
    CREATE VIRTUAL TABLE stems USING fts5(heading, chapter, body);
    CREATE VIRTUAL TABLE vocabulary USING fts5vocab(stems, row);
"""


def write(folder: Path, excerpts: Iterable[Excerpt], language: str) -> tuple[str, int]:
    """The new index's name, and its number of passages. Raises `OSError` or `sqlite3.Error`."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    name = secrets.token_hex(16)
    path = folder / name
    path.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path)) as index:
            index.executescript(f"PRAGMA journal_mode = OFF; {_SCHEMA}")
            count = _fill(index, excerpts, language)
            index.commit()
    except BaseException:
        path.unlink()
        raise
    return name, count


def path_of(folder: Path, name: str) -> Path | None:
    """None if it is not on this machine, or damaged. The name may come from a backup."""
    if not _NAME.fullmatch(name):
        return None
    try:
        with opened(folder / name) as index:
            return folder / name if index.execute("SELECT 1 FROM book").fetchone() else None
    except sqlite3.Error:
        return None


def opened(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True))


def delete(folder: Path, name: str) -> None:
    """The name may come from a backup."""
    if _NAME.fullmatch(name):
        (folder / name).unlink(missing_ok=True)


def prune(folder: Path, in_use: Collection[str], now: float) -> None:
    """Delete the indexes that no table has had for a while."""
    with suppress(OSError):
        for path in folder.iterdir():
            unused = _NAME.fullmatch(path.name) and path.name not in in_use
            if unused and now - path.stat().st_mtime > KEPT_SECONDS:
                path.unlink()


def _fill(index: sqlite3.Connection, excerpts: Iterable[Excerpt], language: str) -> int:
    count = 0
    for count, excerpt in enumerate(excerpts, start=1):
        *chapters, heading = excerpt.headings or ("",)
        stems = [_stems(text, language) for text in (heading, " ".join(chapters), excerpt.text)]
        index.execute(
            "INSERT INTO passages VALUES (?, ?, ?)", (excerpt.text, heading, excerpt.page)
        )
        index.execute(
            "INSERT INTO stems (rowid, heading, chapter, body) VALUES (?, ?, ?, ?)", (count, *stems)
        )
    index.execute("INSERT INTO stems (stems) VALUES ('optimize')")
    words = " ".join(term for (term,) in index.execute("SELECT term FROM vocabulary"))
    index.execute("INSERT INTO book VALUES (?, ?, ?)", (language, count, words))
    return count


def _stems(text: str, language: str) -> str:
    spelt = text.casefold().replace("œ", "oe").replace("’", " ").replace("–", " ")
    folded = unicodedata.normalize("NFKD", spelt).encode("ascii", "ignore").decode()
    return " ".join(stem_of(word, language) for word in _WORD.findall(folded))
