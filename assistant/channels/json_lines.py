"""`souffleur json`: one object in per line, exactly one out. docs/json.md has the fields."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, BinaryIO

import msgspec
from msgspec import Meta, Struct

from assistant import limits
from assistant.channels.local import book_at, document_at, refusal
from assistant.messages import Document, Message, Press, Reply, Sender, Sound
from assistant.souffleur import Souffleur


class InputLine(Struct, frozen=True):
    table: str
    player: Annotated[str, Meta(pattern=r"\S", max_length=limits.NAME_CHARACTERS)]
    text: str | None = None
    audio: str | None = None
    file: str | None = None
    book: str | None = None
    press: str | None = None
    addressed: bool = True
    private: bool = False
    id: str | None = None


def run(souffleur: Souffleur, language: str) -> int:
    output = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # A library's stray print must not become a line.
        serve(souffleur, language, sys.stdin.buffer, output)
    return 0


def serve(souffleur: Souffleur, language: str, source: BinaryIO, output: BinaryIO) -> None:
    """`language` is for lines that name no table."""
    for line in _lines(source):
        output.write(encoded(_answer(souffleur, line, language)))
        output.flush()


def _lines(source: BinaryIO) -> Iterator[bytes | None]:
    """None stands for a line past the limit, which is skipped without being held in memory."""
    while line := source.readline(limits.JSON_LINE_BYTES + 1):
        too_long = len(line) > limits.JSON_LINE_BYTES
        while too_long and line and not line.endswith(b"\n"):
            line = source.readline(limits.JSON_LINE_BYTES)
        yield None if too_long else line.removeprefix(codecs.BOM_UTF8)


def _answer(souffleur: Souffleur, raw: bytes | None, language: str) -> Reply:
    if raw is None:
        return refusal("json.too_long", language, limit=limits.JSON_LINE_BYTES)
    try:
        line = msgspec.json.decode(raw, type=InputLine)
    except msgspec.ValidationError as error:
        return refusal("json.wrong_field", language, cause=error)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return refusal("json.malformed", language)
    content = _content(souffleur, line)
    if isinstance(content, Reply):
        return content
    sender = Sender(line.player, line.player)
    return souffleur.answer(
        Message(line.table, sender, content, line.addressed, line.private, line.id)
    )


def _content(souffleur: Souffleur, line: InputLine) -> str | Sound | Document | Press | Reply:
    path = line.file or line.book
    match line.text, line.audio, path, line.press:
        case str(text), None, None, None:
            return text
        case None | "", str(audio), None, None:
            return Sound(Path(audio))
        case None | "", None, None, str(token):
            return Press(token)
    language = souffleur.language(line.table)
    if path and not (line.text or line.audio or line.press or (line.file and line.book)):
        return (book_at if line.book else document_at)(Path(path), language)
    return refusal("json.one_content", language)


def encoded(reply: Reply) -> bytes:
    fields = {"kind": reply.kind, "text": reply.text.plain(), "speech": reply.speech, **reply.facts}
    if secret := reply.secret:
        fields["private"] = {"to": secret.to.name, "text": secret.text.plain()}
    if reply.announcement:
        fields["announcement"] = reply.announcement.plain()
    if reply.heard is not None:
        fields["heard"] = reply.heard
    if document := reply.document:
        fields["document"] = {"name": document.name, "text": document.content.decode("utf-8-sig")}
    if reply.buttons:
        fields["buttons"] = reply.buttons
    if reply.chart:
        fields["chart"] = reply.chart
    return msgspec.json.encode(fields) + b"\n"
