"""What a file sent to the table asks for: to write sheets, add a game, or set the thresholds."""

from assistant import documents, limits
from assistant.game_files import is_a_game_file
from assistant.messages import Document, Sender, Standing
from assistant.requests import Request, Several
from assistant.requests.characters import PlayAs, WriteSheet
from assistant.requests.table import AddGame, SetScale
from assistant.sheets import files
from assistant.sheets.files import SheetFileError
from assistant.sheets.thresholds import is_a_grid
from assistant.sheets.vocabulary import vocabulary_of
from assistant.understanding.context import Context


def read_document(document: Document, sender: Sender, context: Context) -> Request:
    """Raises `SheetFileError` or `DocumentError`."""
    words = vocabulary_of(context.roster.language, context.roster.game)
    contents = documents.read(document, documents.SHEET)
    if is_a_game_file(document.name, contents):
        return AddGame(contents.text)
    grades = words.terms.scale_grades
    text = contents.text if grades else ""
    if 0 < len(text) <= limits.MESSAGE_CHARACTERS and is_a_grid(text, words.terms):
        return SetScale(text)
    try:
        return _written(files.sheets_in(contents, document, words), sender, context)
    except SheetFileError as error:
        if not grades or error.key != "sheet_file.no_sheet":
            raise
        raise SheetFileError("sheet_file.no_grid", number=len(grades)) from None


def _written(sheets: tuple[WriteSheet, ...], sender: Sender, context: Context) -> Several:
    first = sheets[0]
    # A GM imports for others. At the terminal, the first sheet of a table is one's own.
    alone = sender.standing is Standing.HOST and not context.roster.cast
    own = len(sheets) == 1 and not first.npc and (alone or not context.game_master)
    if own and first.who and first.who != context.speaker:
        return Several((PlayAs(first.who), first))
    return Several(sheets)
