"""The table's house rules: the words that write one down, and the questions that they answer."""

from functools import lru_cache

import locales
from assistant.limits import LARGEST_NUMBER, NAME_CHARACTERS
from assistant.requests import NotUnderstood, Request, Trouble
from assistant.requests.rulebook import ListHouseRules, RemoveHouseRule, SetHouseSituation
from assistant.understanding.context import Context, Roster
from assistant.understanding.lexicon.tokens import Token, fold, tokenize
from assistant.understanding.readers.rulebook.features import QuestionFeatures, read
from assistant.understanding.readers.rulebook.wordings import key_of, plain_words, section

_LONGEST_NAME = 6  # Words. A longer one is a sentence, and so a ruling.
_ROOT_LETTERS = 5
_MOST_RULINGS_QUOTED = 3


def own_situations(context: Context) -> list[str]:
    """Those that the table made up, and not those of the game that it changed."""
    roster = context.roster
    games_own = locales.terms(roster.language, roster.game, "situations")
    return [name for name in roster.house_situations if name not in games_own]


def own_situations_named(features: QuestionFeatures, context: Context) -> tuple[str, ...]:
    asked = _roots_of(features)
    roots = {name: _roots(name, features.language) for name in own_situations(context)}
    named = {name: each for name, each in roots.items() if each and each <= asked}
    # « Sous une pluie battante » is not also « sous la pluie ».
    return tuple(name for name in named if not any(named[name] < rest for rest in named.values()))


def rulings_about(features: QuestionFeatures, context: Context) -> dict[str, bool]:
    """Those that share the most with the question, and whether each is plainly about it.

    One word in common makes a ruling worth quoting only where the rules are silent.
    """
    asked, shared = _roots_of(features), {}
    for ruling in context.rulings:
        roots = _roots(ruling, features.language)
        common = len(roots & asked)
        if common and (common > 2 or 2 * common >= min(len(asked), len(roots))):
            shared[ruling] = common
    most = max(shared.values(), default=0)
    best = [ruling for ruling in shared if shared[ruling] == most]
    return dict.fromkeys(best[:_MOST_RULINGS_QUOTED], most > 1 or len(asked) == 1)


def features_of(name: str, context: Context) -> QuestionFeatures:
    return _gist_of(name, context.roster.language, context.roster.game)


def situation_in(body: str, context: Context) -> Request | None:
    """A name and one signed number, in either order, with nothing else but linking words."""
    language = context.roster.language
    tokens = tokenize(body, language)
    numbers = [at for at, t in enumerate(tokens) if t.number is not None and not t.article]
    if len(numbers) != 1:
        return None

    def says(key: str, token: Token) -> bool:
        return token.word in section(language, "house")[key].split()

    def trimmed(run: list[Token], *keys: str) -> list[Token]:
        kept = (
            at
            for at, token in enumerate(run)
            if token.word[0].isalnum() and not any(says(key, token) for key in keys)
        )
        return run[next(kept, len(run)) :]

    at = numbers[0]
    before = trimmed(tokens[:at][::-1], "link")[::-1]
    after = trimmed(tokens[at + 1 :], "tail")
    around = tokens[len(before) : len(tokens) - len(after)]
    minus = any(token.word == "-" or says("minus", token) for token in around)
    plus = any(token.word == "+" or says("plus", token) for token in around)
    if after and says("link_to_name", opening := tokens[len(tokens) - len(after) - 1]):
        after.insert(0, opening)
    name = before or after
    if name and says("lead", name[0]):
        name = trimmed(name, "lead", "then")
    if bool(before) == bool(after) or minus == plus or not 0 < len(name) <= _LONGEST_NAME:
        return None
    words, size = body[name[0].start : name[-1].end], tokens[at].number or 0
    if size > LARGEST_NUMBER:
        return NotUnderstood(Trouble.ABSURD_NUMBER, str(size))
    if len(words) > NAME_CHARACTERS or "limit" in features_of(words, context).notions:
        return None
    return SetHouseSituation(_known_as(words, context), -size if minus else size)


def removal_of(body: str, context: Context) -> Request:
    """By a situation's name, a ruling's words, or a ruling's number in the list."""
    *opening, last = tokenize(body, context.roster.language) or [Token("", 0, 0)]
    if len(opening) <= 1 and 0 < (last.number or 0) <= len(context.rulings):
        return RemoveHouseRule(context.rulings[(last.number or 0) - 1])
    known = _known_as(body, context)
    if known in context.roster.house_situations or known != body:
        return RemoveHouseRule(known)
    features = read(body, context)
    found = own_situations_named(features, context) or tuple(rulings_about(features, context))
    if len(found) == 1:
        return RemoveHouseRule(found[0])
    return ListHouseRules() if found or not body else RemoveHouseRule(body)


def _known_as(words: str, context: Context) -> str:
    """The situation that these words already name, or else the words themselves."""
    language = context.roster.language
    known = {name: [name] for name in context.roster.house_situations}
    known |= locales.terms(language, context.roster.game, "situations")
    same = (key for key, names in known.items() if fold(words) in map(fold, names))
    roots = _roots(words, language)
    alike = (key for key, names in known.items() if roots in (_roots(n, language) for n in names))
    return next(same, None) or (next(alike, words) if roots else words)


@lru_cache(maxsize=1024)
def _gist_of(name: str, language: str, game: str) -> QuestionFeatures:
    return read(name, Context(Roster(language, game)))


def _roots_of(features: QuestionFeatures) -> frozenset[str]:
    return _roots(" ".join(word.spelling for word in features.words), features.language)


@lru_cache(maxsize=4096)
def _roots(text: str, language: str) -> frozenset[str]:
    """The words that carry the subject, cut short so that their endings do not matter."""
    trivial = plain_words(language) | plain_words(language, "asking")
    words = (token.word for token in tokenize(text, language) if token.number is None)
    telling = (word for word in words if word.isalpha() and word not in trivial)
    return frozenset(key_of(word, language)[:_ROOT_LETTERS] for word in telling)
