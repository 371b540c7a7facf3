"""Files on this machine, as the content of a message."""

from pathlib import Path

import locales
from assistant import limits
from assistant.messages import Document, Kind, Reply
from assistant.replies.text import Text


def document_at(path: Path, language: str) -> Document | Reply:
    """The file, or a refusal. One byte past the limit is enough for the table to refuse it."""
    say = locales.catalogue(language, "cli")
    try:
        if not path.is_file():  # Opening a pipe or a device could wait for ever.
            return refusal(say("file.missing", path=path), language)
        with path.open("rb") as file:
            return Document(path.name, file.read(limits.FILE_BYTES + 1))
    except OSError as error:
        return refusal(say("file.unreadable", path=path, cause=error.strerror), language)


def refusal(words: str, language: str) -> Reply:
    return Reply(Kind.ERROR, language, Text.of(words), speech=words)
