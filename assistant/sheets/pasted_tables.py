"""A spreadsheet pasted as text: its cells come with tabs between them."""

from assistant.errors import ExplainedError
from assistant.requests import Request, Several


def read_pasted_table(text: str, language: str, game: str) -> Request | None:
    """None unless it is a table that names each of its characters."""
    if sum("\t" in line.strip() for line in text.splitlines()) < 2:
        return None
    from assistant.sheets.files.layouts import characters
    from assistant.sheets.files.separated_values import rows_of
    from assistant.sheets.vocabulary import vocabulary_of

    words = vocabulary_of(language, game)
    try:
        sheets = characters(rows_of(text, words), words)
    except ExplainedError:
        return None
    if not (sheets and all(sheet.who for sheet in sheets)):
        return None
    return Several(tuple(sheets)) if len(sheets) > 1 else sheets[0]
