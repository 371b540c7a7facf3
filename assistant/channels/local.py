"""What the channels on this machine share: reading a file, and refusing before the table."""

from pathlib import Path

from msgspec.structs import replace

import locales
from assistant import limits
from assistant.messages import Document, Reply
from assistant.plain_text import encodable
from assistant.replies import delivery


def document_at(path: Path, language: str) -> Document | Reply:
    """The file, or a refusal. One byte past the limit is enough for the table to refuse it."""
    try:
        if not path.is_file():  # Opening a pipe or a device could wait for ever.
            return refusal("file.missing", language, path=path)
        with path.open("rb") as file:
            return Document(path.name, file.read(limits.BOOK_BYTES + 1))
    except OSError as error:
        return refusal("file.unreadable", language, path=path, cause=error.strerror)


def book_at(path: Path, language: str) -> Document | Reply:
    opened = document_at(path, language)
    return replace(opened, is_book=True) if isinstance(opened, Document) else opened


def refusal(key: str, language: str, /, **values: object) -> Reply:
    words = locales.catalogue(language, "cli")(key, **values)
    return delivery.error(encodable(words), language)
