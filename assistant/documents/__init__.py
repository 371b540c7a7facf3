"""The text or the cells of a file that someone sent, within limits of size, time and memory.

A file's content tells its format, not its name. Every function here may raise `DocumentError`.
"""

from assistant import limits
from assistant.documents.contents import Allowance, Contents, Rows
from assistant.documents.errors import DocumentError
from assistant.documents.formats import format_of
from assistant.messages import Document
from assistant.plain_text import cleaned

__all__ = ["BOOK", "SHEET", "Allowance", "Contents", "DocumentError", "Rows", "read"]

SHEET = Allowance(limits.FILE_BYTES, limits.FILE_SECONDS, as_printed=True)
BOOK = Allowance(limits.BOOK_BYTES, limits.BOOK_SECONDS)


def read(document: Document, allowance: Allowance) -> Contents:
    if len(document.content) > allowance.size:
        raise DocumentError("document.too_big", megabytes=allowance.size // 10**6)
    if file_format := format_of(document.content):
        from assistant.documents import isolation

        return isolation.parse(document.content, file_format, allowance)
    return Contents(pages=tuple(map(cleaned, _decoded(document.content).split("\f"))))


def _decoded(content: bytes) -> str:
    from ftfy import guess_bytes

    try:
        text, _ = guess_bytes(content)
    except UnicodeDecodeError:
        raise DocumentError("document.damaged") from None
    if "\0" in text:
        raise DocumentError("document.unknown_format")
    return text
