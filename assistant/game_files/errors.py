"""What is wrong with a game file, and on which line."""

import re
from collections.abc import Iterable

from assistant.errors import ExplainedError

KeyPath = tuple[str, ...]
"""The keys that lead to a value: `("skills", "Tir", "aptitude")`."""


class GameFileError(ExplainedError):
    catalogue = "game_files"


class MistakeError(Exception):
    """A mistake at a place in the document, whose line is not known yet."""

    def __init__(self, key: str, path: KeyPath, /, **values: object) -> None:
        super().__init__(key, path)
        self.key, self.path, self.values = key, path, values

    def located_in(self, source: str) -> GameFileError:
        place = {"line": _line_of(self.path, source), "key": self.path[-1] if self.path else ""}
        return GameFileError(f"game_file.{self.key}", **place | self.values)


def unknown(kind: str, path: KeyPath, written: str, known: Iterable[str]) -> MistakeError:
    """Names the nearest of what could stand there or, if none is near, the first few."""
    from difflib import get_close_matches

    choices = {choice.casefold(): choice for choice in known}
    if nearest := get_close_matches(written.casefold(), choices, n=1):
        key = f"{kind}.nearest"
        return MistakeError(key, path, written=written, nearest=choices[nearest[0]])
    listed = ", ".join(list(choices.values())[:20]) or "–"
    return MistakeError(f"{kind}.among", path, written=written, choices=listed)


def _line_of(path: KeyPath, source: str) -> int:
    """tomllib keeps no positions, so each key is looked for in turn, after the one before."""
    text = re.sub(r"(?m)^\s*?#.*$", lambda comment: "\n" * comment[0].count("\n"), source)
    position = 0
    for depth, key in enumerate(path):
        name = rf"""["']?{re.escape(key)}["']?"""
        as_key = rf"(?:^|[\[.{{,])[ \t]*{name}[ \t]*[=.\]]"
        at_top = rf"^[ \t]*(?:\[[ \t]*{name}[ \t]*[.\]]|{name}[ \t]*[=.])"
        patterns = (as_key, rf"""["']{re.escape(key)}["']""") if depth else (at_top,)
        for pattern in patterns:
            if found := re.compile(pattern, re.MULTILINE).search(text, position):
                position = found.end() - 1
                break
    return text.count("\n", 0, position) + 1
