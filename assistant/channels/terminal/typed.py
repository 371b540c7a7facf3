"""What a typed line stands for: words, a file, a button, or the wish to leave."""

import os
import re
import shlex
import zlib
from contextlib import suppress
from pathlib import Path

import locales
from assistant.messages import Press, Reply

SOUND_SUFFIXES = {".wav", ".ogg", ".oga", ".opus", ".mp3", ".m4a", ".flac", ".webm"}
DOCUMENT_SUFFIXES = {
    *(".json", ".csv", ".tsv", ".xlsx", ".xls", ".ods"),
    *(".txt", ".md", ".pdf", ".rtf", ".odt", ".docx", ".toml"),
}

_LONGEST_PATH = 8192  # With its escapes. Splitting a longer line as a shell would takes seconds.
_BUTTON = re.compile(r"/([1-9]\d?)")


def is_farewell(line: str) -> bool:
    word = line.strip(" /.!").casefold()
    return any(word in locales.data(each, "terminal")["farewells"] for each in locales.LANGUAGES)


def content_of(line: str, last: Reply | None) -> str | Press | Path:
    """« /2 » presses the last reply's second button. A bare number could be a score."""
    number = _BUTTON.fullmatch(line.strip())
    if number is None:
        return file_in(line) or line
    tokens = {place: button.token for place, button in enumerate(last.buttons if last else (), 1)}
    return Press(tokens.get(int(number[1]), ""))  # The table refuses a token that is not its own.


def file_in(line: str) -> Path | None:
    """A path alone, as a terminal writes it when a file is dropped on it."""
    if len(line) > _LONGEST_PATH:
        return None
    name = line.strip().strip("'\"")
    if os.name == "posix" and not os.path.exists(name):  # noqa: PTH110
        with suppress(ValueError):  # A sentence has several words, or a lone apostrophe.
            (name,) = shlex.split(line)
    name = os.path.expanduser(name)  # noqa: PTH111
    if Path(name).suffix.lower() not in SOUND_SUFFIXES | DOCUMENT_SUFFIXES:
        return None
    return Path(name) if " " not in name or os.path.exists(name) else None  # noqa: PTH110


def history_file(home: Path, table: str) -> Path:
    """Where the lines typed at a table are kept."""
    return home / f"history-{zlib.crc32(os.fsencode(table)):08x}"


def hint(last: Reply | None) -> str:
    """What can be done with the last reply: its buttons, and its figures for the GM alone."""
    if last is None:
        return ""
    keys = [f"/{number} {button.label}" for number, button in enumerate(last.buttons, 1)]
    if last.secret and last.secret.is_copy:
        keys.append(locales.catalogue(last.language, "cli")("terminal.hidden_figures"))
    return "   ".join(keys)
