"""The table's library. A book that was added in private is its owner's alone."""

import os
from contextlib import suppress
from pathlib import Path

from assistant import limits
from assistant.requests.rulebook import AddBook, RemoveBook, Search
from assistant.rulebook.library import index
from assistant.rulebook.results import ListedBook, Passage, Shelf
from assistant.table.model.events import Done
from assistant.table.model.state import Book, Patch
from assistant.table.transaction import Transaction
from assistant.table.view import TableView
from rules.rulings import RefusedError


def check_room(view: TableView, title: str) -> None:
    """Asked before a book is indexed, as well as when it is added."""
    view.require_authority()
    if len(view.table.books) - len(_namesakes(view, title)) >= limits.BOOKS_PER_TABLE:
        raise RefusedError("too_many_books", number=limits.BOOKS_PER_TABLE)


def add(tx: Transaction, request: AddBook) -> Done:
    """It replaces a book of the same title."""
    check_room(tx, request.title)
    _take_off(tx, _namesakes(tx, request.title), sparing=request.index)
    tx.change(Patch(books={request.index: Book(request.title, request.pages, _owner(tx))}))
    return Done(request)


def remove(tx: Transaction, request: RemoveBook) -> Done:
    tx.require_authority()
    books, wish = readable(tx), request.title.casefold()
    ways = (
        [key for key, book in books.items() if wish == book.title.casefold()],
        [key for number, key in enumerate(books, start=1) if wish == str(number)],
        [key for key, book in books.items() if wish in book.title.casefold()],
    )
    named = next(filter(None, ways), [])
    if len(named) != 1:
        raise RefusedError("which_book" if named else "no_such_book")
    _take_off(tx, named)
    return Done(RemoveBook(books[named[0]].title))


def shelf(tx: Transaction) -> Shelf:
    return Shelf(
        tuple(
            ListedBook(
                book.title, book.pages, bool(book.owner), not index.path_of(_folder(tx), key)
            )
            for key, book in readable(tx).items()
        )
    )


def look_up(tx: Transaction, question: Search) -> tuple[Passage, ...]:
    from assistant.rulebook.library.search import Volume, search

    paths = ((book, index.path_of(_folder(tx), key)) for key, book in readable(tx).items())
    return search([Volume(it.title, path, bool(it.pages)) for it, path in paths if path], question)


def readable(tx: Transaction) -> dict[str, Book]:
    """Even its owner reads a private book only in private, since the reply quotes it."""
    owners = (None, tx.sender.id) if tx.message.private else (None,)
    return {key: book for key, book in tx.table.books.items() if book.owner in owners}


def _owner(view: TableView) -> str | None:
    return view.sender.id if view.message.private else None


def _namesakes(view: TableView, title: str) -> list[str]:
    books = view.table.books.items()
    return [key for key, book in books if (book.title, book.owner) == (title, _owner(view))]


def _take_off(tx: Transaction, keys: list[str], sparing: str = "") -> None:
    """An index outlives its book for a while, counted from now, so that undo finds it."""
    index.prune(_folder(tx), {*tx.store.keys_of("books"), sparing}, tx.now)
    for path in filter(None, (index.path_of(_folder(tx), key) for key in keys)):
        with suppress(OSError):
            os.utime(path, (tx.now, tx.now))
    tx.change(Patch(books=dict.fromkeys(keys)))


def _folder(tx: Transaction) -> Path:
    return tx.store.path.parent / index.FOLDER
