"""Every limit, each set above what a table really brings."""

MESSAGE_CHARACTERS = 20_000
PIECES_PER_REQUEST = 60  # Skills, names and numbers in one request, a pasted sheet apart.
NAME_CHARACTERS = 60
LARGEST_NUMBER = 999  # For a score, a modifier or an amount.
DICE_PER_ROLL = 200
SIDES_PER_DIE = 10_000
FILE_BYTES = 5_000_000
SOUND_SECONDS = 180
CHARACTERS_PER_TABLE = 500
TRAITS_PER_SHEET = 300
HOUSE_RULES_PER_TABLE = 500
OWN_WORDS_PER_TABLE = 500
JSON_LINE_BYTES = 1_000_000
UNPACKED_BYTES = 20_000_000  # Of a workbook, which is a zip file.
SPREADSHEET_CELLS = 200_000
SHEET_TEXT_CHARACTERS = 100_000
LARGEST_TOTAL = 1_000_000_000_000  # That dice could come to.
WORDS_AROUND_DICE = 500
ROLLS_PER_MESSAGE = 50  # Repeats included.
UNDO_STEPS = 200
RULING_CHARACTERS = 1_000  # For a house ruling, or the meaning of one of the table's words.
BACKUP_BYTES = 1_000_000_000
BOOK_BYTES = 100_000_000
FILE_SECONDS = 1.2  # Of processor time, to parse a spreadsheet or a PDF.
BOOK_SECONDS = 60
PARSER_MEMORY_BYTES = 200_000_000  # Beyond the file itself.
