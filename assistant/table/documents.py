"""What a file sent to the table asks for: to write sheets, or to set the GM's thresholds."""

from assistant import limits
from assistant.messages import Document, Sender, Standing
from assistant.requests import Request, Several
from assistant.requests.characters import PlayAs
from assistant.requests.table import SetScale
from assistant.table import sheet_files
from assistant.table.grid import read_grid
from assistant.understanding.context import Context
from rules.games import GAMES
from rules.rulings import RefusedError


def read_document(document: Document, sender: Sender, context: Context) -> Request:
    """Raises `SheetFileError`."""
    language, game = context.roster.language, context.roster.game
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
    first = sheets[0]
    # A GM imports for others. At the terminal, the first sheet of a table is one's own.
    alone = sender.standing is Standing.HOST and not context.roster.cast
    own = len(sheets) == 1 and not first.npc and (alone or not context.game_master)
    if own and first.who and first.who != context.speaker:
        return Several((PlayAs(first.who), first))
    return Several(sheets)
