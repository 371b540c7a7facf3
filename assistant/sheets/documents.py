"""What a file sent to the table asks for: to write sheets, or to set the GM's thresholds."""

from contextlib import suppress

from assistant import limits
from assistant.messages import Document, Sender, Standing
from assistant.requests import Request, Several
from assistant.requests.characters import PlayAs
from assistant.requests.table import SetScale
from assistant.sheets import files
from assistant.sheets.files import SheetFileError
from assistant.table.actions.thresholds import read_grid
from assistant.understanding.context import Context
from rules.games import GAMES
from rules.rulings import RefusedError


def read_document(document: Document, sender: Sender, context: Context) -> Request:
    """Raises `SheetFileError`."""
    terms = GAMES[context.roster.game].terms
    if not terms.scale_grades:
        return _sheets(document, sender, context)
    if len(text := files.text_of(document)) <= limits.MESSAGE_CHARACTERS:
        with suppress(RefusedError):
            read_grid(text, terms)
            return SetScale(text)
    try:
        return _sheets(document, sender, context)
    except SheetFileError as error:
        if error.key != "sheet_file.no_sheet":
            raise
        raise SheetFileError("sheet_file.no_grid", number=len(terms.scale_grades)) from None


def _sheets(document: Document, sender: Sender, context: Context) -> Several:
    sheets = files.read(document, context.roster.language, context.roster.game)
    first = sheets[0]
    # A GM imports for others. At the terminal, the first sheet of a table is one's own.
    alone = sender.standing is Standing.HOST and not context.roster.cast
    own = len(sheets) == 1 and not first.npc and (alone or not context.game_master)
    if own and first.who and first.who != context.speaker:
        return Several((PlayAs(first.who), first))
    return Several(sheets)
