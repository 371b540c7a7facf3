"""Plain text: its capitals, its accents, and the invisible characters that it must not hold."""

import re
import unicodedata

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_CONTROLS = {*range(0x20), *range(0x7F, 0xA0)} - set(b"\t\n")
_DIRECTION_MARKS = {0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x2070)}
# Not the joiners, which emoji and some scripts need.
_ZERO_WIDTH = {0x00AD, 0x200B, 0x2060, 0xFEFF}
_LINE_BREAKS = dict.fromkeys((0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029), "\n")
_REPLACEMENTS = dict.fromkeys(_CONTROLS | _DIRECTION_MARKS | _ZERO_WIDTH, "") | _LINE_BREAKS


def without_controls(text: str) -> str:
    """Tabs stay, and every kind of line break becomes the usual one."""
    return _COLOUR_CODE.sub("", text).replace("\r\n", "\n").translate(_REPLACEMENTS)


def encodable(text: str) -> str:
    """Without the lone surrogates that JSON, a terminal or a file's name can bring."""
    return text.encode(errors="replace").decode()


def cleaned(text: str) -> str:
    """As it is stored: « Léa » is one name, however it was encoded or marked."""
    return unicodedata.normalize("NFC", without_controls(encodable(text)))


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
