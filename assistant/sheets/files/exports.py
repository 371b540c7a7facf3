"""Our own export: the sheet as it is stored, so that it imports back whole."""

import re
from typing import Literal

import msgspec
from msgspec import Struct

from assistant import formats
from assistant.messages import Document
from assistant.requests.characters import WriteSheet
from assistant.sheets.files.errors import SheetFileError, check_figures, require_game
from assistant.sheets.vocabulary import SheetVocabulary
from rules.games import GAMES
from rules.sheet import Sheet

MARK = "souffleur"


class _Export(Struct, frozen=True):
    souffleur: Literal[2]  # The format's version.
    game: str
    name: str
    sheet: Sheet
    npc: bool = False


def export(name: str, sheet: Sheet, game: str, npc: bool = False) -> Document:
    content = msgspec.json.format(msgspec.json.encode(_Export(2, game, name, sheet, npc)))
    stem = "-".join(re.findall(r"\w+", name)) or MARK
    return Document(f"{stem}.json", content + b"\n")


def read(text: str, words: SheetVocabulary) -> WriteSheet:
    saved = msgspec.json.decode(formats.current(text, MARK), type=_Export)
    if saved.game not in GAMES:
        raise SheetFileError("sheet_file.unknown_json")
    require_game(saved.game, words.game, words.language)
    # The file may have been edited by hand.
    check_figures(saved.sheet, signed=words.terms.signed_scores)
    return WriteSheet(saved.name or None, saved.sheet, npc=saved.npc)
