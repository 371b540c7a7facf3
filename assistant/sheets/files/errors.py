"""Why a file gave no sheet."""

import locales
from assistant.errors import ExplainedError


class SheetFileError(ExplainedError):
    catalogue = "sheet_files"


def require_game(wanted: str, played: str, language: str) -> None:
    """A file made for one game means nothing in another."""
    if wanted != played:
        name = locales.name_of(language, wanted, "game", "name")
        raise SheetFileError("sheet_file.other_game", game=name)
