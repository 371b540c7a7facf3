"""Count which words follow which in the labelled sentences: `python -m tools.fit_speech`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import locales
from assistant.hearing.hints import hints_for
from assistant.hearing.language_model import SILENCE, splitter_for
from assistant.hearing.word_pairs import file_of
from assistant.hearing.words import Word
from assistant.messages import Sender
from assistant.understanding.lexicon.tokens import fold
from tools import corpus

_LEAST_SEEN = 2  # A word seen once may be a slip of the finger.
_RIVAL_SPELLING = 0.3  # The share from which « à » is kept beside « a ».
_LONGEST_SAID = 200  # Characters. A longer line was pasted.


def sentences(language: str) -> Iterator[list[Word]]:
    paths = (it for it in corpus.WELL_SPELT if it.stem.startswith("en-") == (language == "en"))
    lines = defaultdict[str, set[str]](set)
    for scene in (scene for path in paths for scene in corpus.scenes(path)):
        lines[scene.party] |= {it.text for it in scene.lines if len(it.text) <= _LONGEST_SAID}
    with corpus.tables() as assistant:
        for party, texts in lines.items():
            hints = hints_for(assistant.context(party, Sender("", "")).roster)
            yield from map(splitter_for(hints).split, sorted(texts))


def rows(said: Iterable[list[Word]]) -> Iterator[str]:
    spellings = defaultdict[str, Counter[str]](Counter)
    pairs = Counter[tuple[str, str]]()
    for words in said:
        for before, word in pairwise([SILENCE, *words, SILENCE]):
            spellings[word.key][word.text.lower()] += 1
            pairs[before.key, word.key] += 1
    known = {key for key, own in spellings.items() if own.total() >= _LEAST_SEEN}
    followed = Counter(word for _, word in pairs)
    followers = defaultdict[str, list[str]](list)
    for (first, second), count in sorted(pairs.items()):
        if second in known:
            followers[first].append(f"{second} {count}")
    for key in sorted(known):
        usual = " ".join(_usual(key, spellings[key]))
        yield f"{key}\t{usual}\t{followed[key]}\t{' '.join(followers[key])}\n"


def _usual(key: str, spellings: Counter[str]) -> list[str]:
    """Neither shorthand nor the members of a kind."""
    own = Counter({it: n for it, n in spellings.items() if fold(it).rstrip("'") == fold(key)})
    return sorted(it for it, count in own.items() if count >= _RIVAL_SPELLING * own.total())


def main() -> None:
    for language in locales.LANGUAGES:
        file_of(language).write_text("".join(rows(sentences(language))), encoding="utf-8")


if __name__ == "__main__":
    main()
