"""Which known words an unknown one may be a slip for: by spelling first, then by sound."""

from collections.abc import Sequence

from assistant.understanding.lexicon.sounds import sound_of

SHORTEST_MISSPELT = 5
_SHORTEST_TWICE_MISSPELT = 9


def misspelt(word: str, words: Sequence[str], language: str) -> list[str]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    close = extract(word, words, scorer=OSA.distance, score_cutoff=3, limit=8)
    allowed = (len(word) >= SHORTEST_MISSPELT) + (len(word) >= _SHORTEST_TWICE_MISSPELT)
    by_spelling = [
        known
        for known, distance, _ in close
        if distance <= allowed
        and distance == close[0][1]
        and known[0] == word[0]
        and len(known) >= SHORTEST_MISSPELT
    ]
    by_spelling = by_spelling or [
        known for known, distance, _ in close if distance == 1 and _drops_a_vowel(word, known)
    ]
    return by_spelling or [
        known
        for known, distance, _ in close
        if 2 * distance < len(word) and sound_of(known, language) == sound_of(word, language)
    ]


def _drops_a_vowel(word: str, known: str) -> bool:
    """« Kadr »: a phone typist's way with a short word."""
    gaps = (at for at in range(1, len(known) - 1) if known[at] in "aeiou")
    return len(known) >= SHORTEST_MISSPELT and any(
        known[:at] + known[at + 1 :] == word for at in gaps
    )
