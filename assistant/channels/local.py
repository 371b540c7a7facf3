"""What the channels on this machine share: reading a file, and outliving a fault of ours."""

import traceback
from contextlib import suppress
from pathlib import Path

import locales
from assistant import limits
from assistant.messages import Document, Kind, Message, Reply
from assistant.replies import delivery
from assistant.souffleur import Souffleur

FAULT_FILE = "last-fault.txt"


def document_at(path: Path, language: str) -> Document | Reply:
    """The file, or a refusal. One byte past the limit is enough for the table to refuse it."""
    try:
        if not path.is_file():  # Opening a pipe or a device could wait for ever.
            return refusal("file.missing", language, path=path)
        with path.open("rb") as file:
            return Document(path.name, file.read(limits.FILE_BYTES + 1))
    except OSError as error:
        return refusal("file.unreadable", language, path=path, cause=error.strerror)


def answer(souffleur: Souffleur, message: Message) -> Reply:
    """A bug costs one reply and not the evening. Its trace is kept for a report."""
    try:
        return souffleur.answer(message)
    except Exception:
        path, language = (
            souffleur.store.path.with_name(FAULT_FILE),
            souffleur.language(message.table),
        )
        with suppress(OSError):
            path.touch(mode=0o600)
            path.write_text(traceback.format_exc(), encoding="utf-8", errors="replace")
        if not message.addressed:
            return Reply(Kind.SILENCE, language)
        return refusal("cli.fault", language, path=path)


def refusal(key: str, language: str, /, **values: object) -> Reply:
    words = locales.catalogue(language, "cli")(key, **values)
    # A path that is no text holds surrogates, which cannot be written out.
    return delivery.error(words.encode(errors="replace").decode(), language)
