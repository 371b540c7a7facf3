"""An actor exported from either Foundry VTT system for the first edition of Eclipse Phase."""

import msgspec
from msgspec import Struct

from assistant.requests.characters import WriteSheet
from assistant.sheets.files import foundry_english, foundry_french
from assistant.sheets.files.errors import SheetFileError
from assistant.sheets.statblock.lexicon import Lexicon


class _System(Struct, frozen=True):
    aptitudes: dict[str, msgspec.Raw] = {}


class _Actor(Struct, frozen=True):
    system: _System = _System()
    data: _System = _System()  # Where Foundry 9 and before kept it.


def read(text: str, words: Lexicon) -> WriteSheet:
    """The aptitudes' keys tell the systems apart. The second edition has no Coordination."""
    actor = msgspec.json.decode(text, type=_Actor)
    aptitudes = actor.system.aptitudes
    if "ast" in aptitudes:
        return foundry_french.read(text, words)
    if "coo" in aptitudes:
        return foundry_english.read(text, words)
    if "sav" in (aptitudes or actor.data.aptitudes):
        raise SheetFileError("sheet_file.second_edition")
    raise SheetFileError("sheet_file.unknown_json")
