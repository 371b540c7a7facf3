"""The table's house rules: sentences that write them down, and questions that they answer."""

import re
from collections.abc import Iterable
from functools import lru_cache

import locales
from assistant.limits import LARGEST_NUMBER, NAME_CHARACTERS
from assistant.requests import NotUnderstood, Request, Trouble
from assistant.requests.rulebook import (
    AddRuling,
    ListHouseRules,
    RemoveHouseRule,
    SetHouseSituation,
)
from assistant.understanding.context import Context, Roster
from assistant.understanding.questions.lexicon import lexicon, read
from assistant.understanding.questions.set_phrases import pattern
from assistant.understanding.tokens import Token, fold, tokenize

_LONGEST_NAME = 6  # Words. A longer one is a sentence, and so a ruling.
_STEM = 5
_MOST_RULINGS_QUOTED = 3
_MARKS = ' \t\n:;,.!?=-–—«»"“”'


def read_house_rule(text: str, context: Context) -> Request | None:
    """A sentence that opens by naming the house rules: add one, remove one, or list them."""
    language = context.roster.language
    words = [token for token in tokenize(text, language) if token.word[0].isalnum()]
    spelt = " ".join(token.word for token in words)
    found = pattern(language, "house.name").search(spelt)
    if found is None:
        return None
    before = spelt[: found.start()].split()
    last = words[len(spelt[: found.end()].split()) - 1]
    after = spelt[found.end() :].split()
    body = text[last.end :].lstrip(' \t\n:;,.=«"“').rstrip(_MARKS)

    def says(key: str, word: str) -> bool:
        return bool(pattern(language, key).fullmatch(word))

    if pattern(language, "house.remove").search(" ".join(before)):
        return _removal(body, context)
    if all(says("house.show", word) or says("courtesy", word) for word in before + after):
        return ListHouseRules()
    if text.rstrip().endswith("?") or not all(says("house.opening", word) for word in before):
        return None
    return _situation(body, context.roster) or AddRuling(body) if body else ListHouseRules()


def own_situations_named(text: str, roster: Roster) -> tuple[str, ...]:
    """The table's own situations that the question names in full."""
    asked = _stems(text, roster.language, roster.game)
    games_own = locales.terms(roster.language, roster.game, "situations")
    named = {
        name: stems
        for name in roster.house_situations
        if name not in games_own
        and (stems := _stems(name, roster.language, roster.game))
        and stems <= asked
    }
    # « Sous une pluie battante » is not also « sous la pluie ».
    return tuple(name for name in named if not any(named[name] < rest for rest in named.values()))


def rulings_about(text: str, rulings: Iterable[str], roster: Roster) -> dict[str, bool]:
    """Those that share the most with the question, and whether each is plainly about it.

    One word in common makes a ruling worth quoting only where the rules are silent.
    """
    asked = _stems(text, roster.language, roster.game)
    shared = {}
    for ruling in rulings:
        stems = _stems(ruling, roster.language, roster.game)
        common = len(stems & asked)
        if common and (common > 2 or 2 * common >= min(len(asked), len(stems))):
            shared[ruling] = common
    most = max(shared.values(), default=0)
    best = [ruling for ruling in shared if shared[ruling] == most]
    return dict.fromkeys(best[:_MOST_RULINGS_QUOTED], most > 1 or len(asked) == 1)


@lru_cache(maxsize=4096)
def _stems(text: str, language: str, game: str) -> frozenset[str]:
    """The words that carry the subject, cut short so that their endings do not matter."""
    words = lexicon(language, game)
    return frozenset(
        word.spelling.removesuffix("s")[:_STEM]
        for word in words.words(text)
        if word.number is None and word.keys.isdisjoint(words.trivial)
    )


def _situation(body: str, roster: Roster) -> Request | None:
    """A name and one signed number, in either order, with nothing else but linking words."""
    tokens = tokenize(body, roster.language)
    numbers = [at for at, t in enumerate(tokens) if t.number is not None and not t.article]
    if len(numbers) != 1:
        return None

    def says(key: str, token: Token) -> bool:
        return bool(pattern(roster.language, f"house.{key}").fullmatch(token.word))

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
    name = trimmed(before or after, "lead")
    if bool(before) == bool(after) or minus == plus or not 0 < len(name) <= _LONGEST_NAME:
        return None
    words, size = body[name[0].start : name[-1].end], tokens[at].number or 0
    if size > LARGEST_NUMBER:
        return NotUnderstood(Trouble.ABSURD_NUMBER, str(size))
    if len(words) > NAME_CHARACTERS or "limit" in read(words, roster).notions.said:
        return None
    return SetHouseSituation(_known_as(words, roster), -size if minus else size)


def _known_as(words: str, roster: Roster) -> str:
    """The situation that these words already name, or else the words themselves."""
    language, game = roster.language, roster.game
    known = {name: [name] for name in roster.house_situations}
    known |= locales.terms(language, game, "situations")
    same = (key for key, names in known.items() if fold(words) in map(fold, names))
    stems = _stems(words, language, game)
    alike = (
        key
        for key, names in known.items()
        if stems and any(_stems(name, language, game) == stems for name in names)
    )
    return next(same, None) or next(alike, words)


def _removal(body: str, context: Context) -> Request:
    """By a situation's name, a ruling's words, or a ruling's number in the list."""
    roster = context.roster
    numbered = re.fullmatch(r"\D{0,8}([0-9]{1,4})", body)
    if numbered and 0 < int(numbered[1]) <= len(context.rulings):
        return RemoveHouseRule(context.rulings[int(numbered[1]) - 1])
    known = _known_as(body, roster)
    if known in roster.house_situations or known != body:
        return RemoveHouseRule(known)
    found = own_situations_named(body, roster) or tuple(
        rulings_about(body, context.rulings, roster)
    )
    if len(found) == 1:
        return RemoveHouseRule(found[0])
    return ListHouseRules() if found or not body else RemoveHouseRule(body)
