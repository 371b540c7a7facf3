"""Words as people type them, folded so that spelling habits no longer matter."""

import re
import unicodedata
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

from msgspec import Struct

import locales
from assistant.plain_text import without_accents
from assistant.understanding.lexicon.number_words import value_of

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑﹣－➖", "-")
    | dict.fromkeys("＋➕", "+")
    | dict.fromkeys("×✕✖", "*")
    | dict.fromkeys("«»“”", '"')
    | {"÷": "/", "…": ".", "’": "'", "ʼ": "'", "[": "(", "]": ")"}
)
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""(?P<address> (?:https?://|www\.)\S+ )
    | (?P<figure> [0-9]+[.:][0-9]+(?![0-9]*[dD][0-9]) | [0-9]+[hH][0-9]*\b  )
    | (?P<digits> [0-9]+ ) (?P<suffix> (?![dDxXkK]){_LETTER}+ )?
    | (?P<word> (?<=[23])[xX] | {_LETTER}{{3,}}(?=[xX][23]\b) | {_LETTER}+ | [$€] )
    | (?P<unread> (?<={_LETTER})-(?={_LETTER})(?![dD][0-9]) | (?<=\w)@\w+ )
    | [-+*/%=<>≥≤,;:.!?()"&·🆚\n]""",
    re.VERBOSE,
)
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")  # « Merciii ».
_LONGEST_NUMBER_IN_WORDS = 7
_LONGEST_NUMBER_IN_DIGITS = 12


class Token(Struct):
    word: str
    start: int
    end: int
    number: int | None = None
    ordinal: bool = False
    article: bool = False  # « Un » may count one thing, and is never a score or a die.


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Lower case, without accents or ligatures."""
    if text.isascii():
        return text.lower()
    return without_accents(text.casefold().replace("œ", "oe").replace("æ", "ae"))


def tokenize(text: str, language: str) -> list[Token]:
    """Words, numbers and punctuation, with shorthand spelt out and number words joined."""
    spelling = _spelling(language)
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text.translate(_SIGNS)):
        start, end = match.span()
        if digits := match["digits"]:
            number = int(digits[:_LONGEST_NUMBER_IN_DIGITS])
            suffix = match["suffix"]
            if suffix and fold(suffix) in spelling["ordinal_suffixes"]:
                tokens.append(Token(digits, start, end, number, ordinal=True))
                continue
            tokens.append(Token(digits, start, start + len(digits), number))
            if suffix:
                words = spelt_out(suffix, language)
                tokens += (Token(word, start + len(digits), end) for word in words)
        elif match["word"]:
            tokens += [Token(word, start, end) for word in spelt_out(match[0], language)]
        elif not match["unread"]:
            tokens.append(Token(match[0], start, end))
    return _with_number_words(tokens, language)


def with_digits(text: str, language: str) -> str:
    """The same text, with its numbers in digits: « soixante-dix » becomes 70."""
    parts, done = list[str](), 0
    for token in tokenize(text, language):
        if token.number is not None and not (token.article or token.ordinal):
            parts += text[done : token.start], str(token.number)
            done = token.end
    return "".join(parts) + text[done:]


@lru_cache(maxsize=8192)
def spelt_out(word: str, language: str) -> tuple[str, ...]:
    """The folded words that a typed one stands for: « jsuis » is « je suis »."""
    spelling = _spelling(language)
    if kept := spelling["accents_kept"].get(unicodedata.normalize("NFC", word.lower())):
        return (kept,)
    folded = _DRAWN_OUT.sub(itemgetter(1), fold(word))
    return tuple(spelling["shorthand"].get(folded, folded).split())


def unglued(token: Token, language: str) -> list[Token]:
    """« Desquive » as « d'esquive », if it can be read so."""
    glued = _missing_apostrophe(language).match(token.word)
    if glued is None:
        return []
    cut = token.start + glued.end()
    return [Token(glued[0], token.start, cut), Token(token.word[glued.end() :], cut, token.end)]


def unelided(word: str, language: str) -> list[str]:
    full: list[str] = _spelling(language)["elisions"].get(word, [])
    return full


def is_a_numeral(token: Token, language: str) -> bool:
    """« Un » may be one, and « une » is only an article."""
    return token.word in _spelling(language)["numerals"]


def is_a_number_sign(token: Token, language: str) -> bool:
    return token.word in _spelling(language)["number_signs"]


def looks_plural(word: str, language: str) -> bool:
    return word.lower().endswith(tuple(_spelling(language)["plural_endings"]))


def singular(word: str, language: str) -> str:
    """In lower case it is a plain noun. With a capital it may be a name that only looks plural."""
    spelling = _spelling(language)
    is_a_name = not word.islower() and word.endswith(tuple(spelling["name_endings"]))
    return word if is_a_name else word.removesuffix(spelling["plural_mark"])


def only_folds_to_a_verb(typed: str, language: str) -> bool:
    return typed in _spelling(language)["not_verbs"]


@cache
def _spelling(language: str) -> dict[str, Any]:
    return locales.data(language, "spelling")


@cache
def _missing_apostrophe(language: str) -> re.Pattern[str]:
    return re.compile(_spelling(language)["missing_apostrophe"])


def _with_number_words(tokens: list[Token], language: str) -> list[Token]:
    spelling = _spelling(language)
    articles, ordinals = spelling["articles"], spelling["ordinals"]
    joined: list[Token] = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        position += 1
        article = token.word in articles
        if article and not _begins_a_number(tokens[position - 1 : position + 1], language):
            following = tokens[position].word if position < len(tokens) else ""
            noun = following.isalnum() or following in ("+", "-")  # « Un +20 ».
            counts = noun and following not in spelling["after_numeral"]
            token.number, token.article = 1, counts or token.word not in spelling["numerals"]
        elif token.word in ordinals:
            token.number, token.ordinal = ordinals[token.word], True
        elif token.number is None and _value(token.word, language) is not None:
            run = tokens[position - 1 : position + _LONGEST_NUMBER_IN_WORDS]
            length, number = _longest_number([each.word for each in run], language)
            token = Token(token.word, token.start, run[length - 1].end, number)
            position += length - 1
        joined.append(token)
    return joined


def _begins_a_number(pair: list[Token], language: str) -> bool:
    """« One hundred »."""
    return len(pair) > 1 and _value(f"{pair[0].word} {pair[1].word}", language) is not None


def _longest_number(words: list[str], language: str) -> tuple[int, int | None]:
    """How many of the leading words make one number, and that number."""
    spelling = _spelling(language)
    first = _value(words[0], language)
    if first == 0 and len(words) > 1 and (units := _value(words[1], language)) in range(10):
        return 2, units  # « Zéro huit », as a die is read out.
    longest = 1, first
    for length, word in enumerate(words[1:], start=2):
        if word in spelling["number_joiners"]:
            continue
        # « Trente et un malus » is thirty, and a penalty.
        following = words[length] if length < len(words) else ""
        if word in spelling["articles"] and following in spelling["counted_nouns"]:
            break
        if (number := _value(" ".join(words[:length]), language)) is None:
            break
        longest = length, number
    return longest


@lru_cache(maxsize=8192)
def _value(words: str, language: str) -> int | None:
    return value_of(words.split(), language)
