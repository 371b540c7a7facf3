"""What a file sent to the table asks for: to write sheets, or to set the GM's thresholds."""

from assistant import limits
from assistant.messages import Document
from assistant.requests import Request, Several
from assistant.requests.table import SetScale
from assistant.table import sheet_files
from assistant.table.grid import read_grid
from rules.games import GAMES
from rules.rulings import RefusedError


def read_document(document: Document, language: str, game: str) -> Request:
    """Raises `SheetFileError`."""
    terms = GAMES[game].terms
    if terms.scale_grades and len(document.content) <= limits.MESSAGE_CHARACTERS:
        text = document.content.decode(errors="replace")  # Only its digits matter.
        try:
            read_grid(text, terms)
        except RefusedError:
            pass
        else:
            return SetScale(text)
    sheets = sheet_files.read(document, language, game)
    return sheets[0] if len(sheets) == 1 else Several(sheets)
