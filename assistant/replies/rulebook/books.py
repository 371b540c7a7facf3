"""The table's own books: passages quoted as they stand, the list, and what was added or removed."""

from assistant.messages import Kind
from assistant.replies.rulebook.figures import RuleWords
from assistant.replies.text import Span
from assistant.replies.words import Worded, lines, quiet, strong
from assistant.requests.rulebook import AddBook, BookChange
from assistant.rulebook.results import ListedBook, Passages, Shelf

BOOK_RULE = "book"  # What programs are given in place of an entry's id.
_HEADING_CHARACTERS = 44
_TITLE_CHARACTERS = 24


def passages(found: Passages, said: RuleWords) -> Worded:
    written: list[str | Span] = [quiet(said.say("books.searched"))]
    for passage in found.found:
        page = said.say("books.page", page=passage.page) if passage.page else ""
        place = (passage.heading[:_HEADING_CHARACTERS], passage.book[:_TITLE_CHARACTERS], page)
        written += (strong(" · ".join(filter(None, place))), passage.text)
    speech = said.say("books.spoken", text=found.found[0].text)
    return Worded(Kind.RULE, lines(written), speech, {"rule": BOOK_RULE})


def shelf(found: Shelf, said: RuleWords) -> Worded:
    if not found.books:
        text = lines([said.say("books.none"), quiet(said.say("books.how_to_add"))])
        return Worded(Kind.INFO, text, said.say("books.none"))
    listed = (f"{at}. {_described(book, said)}" for at, book in enumerate(found.books, start=1))
    text = lines([strong(said.say("books.title")), *listed, quiet(said.say("books.removal"))])
    return Worded(Kind.INFO, text, said.say("books.count", count=len(found.books)))


def confirm(request: BookChange, said: RuleWords) -> Worded:
    if not isinstance(request, AddBook):
        line = said.say("books.removed", title=request.title)
        return Worded(Kind.UPDATE, lines([line]), line)
    unit = "books.pages" if request.pages else "books.passages"
    size = said.say(unit, count=request.pages or request.passages)
    line = said.say("books.added", title=request.title, size=size)
    return Worded(Kind.UPDATE, lines([line, quiet(said.say("books.when_searched"))]), line)


def _described(book: ListedBook, said: RuleWords) -> str:
    notes = (
        said.say("books.pages", count=book.pages) if book.pages else "",
        said.say("books.private") if book.private else "",
        said.say("books.missing") if book.missing else "",
    )
    return " · ".join(filter(None, (book.title, *notes)))
