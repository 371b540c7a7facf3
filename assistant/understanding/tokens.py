"""Words as people type them, folded so that spelling habits no longer matter."""

import unicodedata


def fold(text: str) -> str:
    """Lower case, without accents or ligatures."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(letter for letter in plain if not unicodedata.combining(letter))
