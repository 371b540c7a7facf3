"""From a file to an indexed book. It can take seconds, so it runs with no lock held."""

import re
import sqlite3
from pathlib import Path, PurePath

import locales
from assistant import documents, limits
from assistant.messages import Document
from assistant.requests.rulebook import AddBook
from assistant.rulebook.library import index
from assistant.rulebook.library.passages import excerpts
from rules.rulings import RefusedError

_FEWEST_LETTERS_A_PAGE = 20  # A scan may carry a page number or a watermark.
_LONG_BYTES = 50_000


def is_given_as_a_book(document: Document, language: str) -> bool:
    said = re.findall(r"\w+", document.caption.casefold())
    words = locales.data(language, "rulebook_words")["book_captions"]
    return document.is_book or not set(words).isdisjoint(said)


def may_be_a_book(document: Document) -> bool:
    """Of a file that was sent with no word, and is no character sheet."""
    suffix = PurePath(document.name).suffix.lower()
    return suffix == ".md" or (suffix in (".pdf", ".txt") and len(document.content) > _LONG_BYTES)


def title_of(document: Document) -> str:
    return " ".join(PurePath(document.name).stem.split())[: limits.NAME_CHARACTERS] or "?"


def read_book(document: Document, home: Path, language: str) -> AddBook:
    """Raises `DocumentError` or `RefusedError`."""
    pages = documents.read(document, documents.BOOK).pages
    characters = sum(len(page.strip()) for page in pages)
    if characters > limits.BOOK_CHARACTERS:
        raise RefusedError("book_too_long", number=limits.BOOK_CHARACTERS)
    if characters < _FEWEST_LETTERS_A_PAGE * max(1, len(pages)):
        raise RefusedError("book_without_text")
    try:
        name, passages = index.write(home / index.FOLDER, excerpts(pages), language)
    except (OSError, sqlite3.Error) as error:
        raise RefusedError("book_not_saved") from error
    if not passages:  # Headings alone. The empty index is pruned like any unused one.
        raise RefusedError("book_without_text")
    return AddBook(title_of(document), name, len(pages) if len(pages) > 1 else 0, passages)
