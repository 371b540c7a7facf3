"""The table's own words, replaced by what they stand for before anything else is read."""

from collections.abc import Mapping
from functools import lru_cache

from assistant.understanding.lexicon.phrases import Phrases, keys_of
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.tokens import tokenize


def expanded(text: str, own_words: Mapping[str, str], language: str) -> str:
    """Once only: a meaning is never searched for more words."""
    if not own_words:
        return text
    index = _index(tuple(own_words.items()), language)
    tokens = tokenize(text, language)
    keys = [keys_of(token, language) for token in tokens]
    parts, copied, position = [], 0, 0
    while position < len(tokens):
        found = max(index.matches(keys, tokens, position), key=lambda match: match[0], default=None)
        if found is None:
            position += 1
            continue
        end, entry, _ = found
        parts += [text[copied : tokens[position].start], entry.senses[Sense.OWN_WORD][0]]
        copied, position = tokens[end - 1].end, end
    return " ".join([*parts, text[copied:]]) if parts else text


@lru_cache(maxsize=256)
def _index(own_words: tuple[tuple[str, str], ...], language: str) -> Phrases:
    index = Phrases(language)
    for phrase, meaning in own_words:
        index.add_words([t.word for t in tokenize(phrase, language)], Sense.OWN_WORD, meaning)
    return index
