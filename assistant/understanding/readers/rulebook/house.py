"""The table's house rules: sentences that write them down, and questions that they answer."""

import re
from collections.abc import Iterable
from functools import lru_cache

import locales
from assistant.limits import LARGEST_NUMBER, NAME_CHARACTERS
from assistant.requests import NeverMind, NotUnderstood, Request, Trouble
from assistant.requests.rulebook import (
    AddRuling,
    ListHouseRules,
    RemoveHouseRule,
    SetHouseSituation,
)
from assistant.understanding.context import Context, Roster
from assistant.understanding.lexicon.phrases import stem
from assistant.understanding.lexicon.tokens import Token, fold, tokenize
from assistant.understanding.readers.rulebook.clues import clues_of
from assistant.understanding.readers.rulebook.gist import question_words, read
from assistant.understanding.readers.rulebook.set_phrases import bare, pattern, spelt

_LONGEST_NAME = 6  # Words. A longer one is a sentence, and so a ruling.
_ROOT_LETTERS = 5
_MOST_RULINGS_QUOTED = 3
_OPENING_MARKS = ' \t\n\xa0:;,.="«“'


def read_house_rule(text: str, context: Context) -> Request | None:
    """A sentence that names the house rules: add one, remove one, or list them."""
    language = context.roster.language
    parts = _around("house.name", text, language)
    if parts is None:
        return None
    before, name, body = parts
    asks = text.rstrip().endswith("?")

    def says(key: str, words: str) -> bool:
        return bool(pattern(language, f"house.{key}").search(words))

    def only(words: str, *keys: str) -> bool:
        for key in keys:
            words = pattern(language, f"house.{key}").sub("", words)
        return not bare(words, language)

    if says("remove", f"{before} {name}"):
        if says("not", before):
            return NeverMind()
        # « Pourquoi tu as supprimé… » and « on supprime… ? » give no order.
        ordered = only(before, "remove", "request", "opening", "article")
        wonders = asks and not says("request", before)
        return _removal(body, context) if ordered and not wonders else None
    if only(bare(spelt(f"{before} {body}"), language), "show"):
        return ListHouseRules()
    if asks or not only(before, "add", "opening", "article"):
        return None
    if not body:
        return ListHouseRules()
    # « La règle maison est nulle » speaks of one, and dictates none.
    dictates = ":" in text or says("add", before) or not says("article", before)
    return _situation(body, context.roster) or (AddRuling(body) if dictates else None)


def read_custom(text: str, context: Context) -> Request | None:
    """« Chez nous, sous la pluie, c'est -10. » Said of a character or a skill, it is no rule."""
    parts = _around("house.henceforth", text, context.roster.language)
    if parts is None or "?" in text:
        return None
    gist = read(parts[-1], context.roster)
    return None if gist.people or gist.traits else _situation(parts[-1], context.roster)


def _around(key: str, text: str, language: str) -> tuple[str, str, str] | None:
    """The words before a set phrase, its own, and the text after it as it was typed."""
    tokens = [token for token in tokenize(text, language) if token.word[0].isalnum()]
    words = " ".join(token.word for token in tokens)
    found = pattern(language, key).search(words)
    if found is None:
        return None
    rest = text[tokens[len(words[: found.end()].split()) - 1].end :]
    body = rest.lstrip(_OPENING_MARKS).rstrip(_OPENING_MARKS + "!?»”")
    return words[: found.start()], found[0], body


def own_situations_named(text: str, roster: Roster) -> tuple[str, ...]:
    """The table's own situations that the question names in full."""
    asked = _roots(text, roster.language, roster.game)
    games_own = locales.terms(roster.language, roster.game, "situations")
    named = {
        name: roots
        for name in roster.house_situations
        if name not in games_own
        and (roots := _roots(name, roster.language, roster.game))
        and roots <= asked
    }
    # « Sous une pluie battante » is not also « sous la pluie ».
    return tuple(name for name in named if not any(named[name] < rest for rest in named.values()))


def own_situations_like(rule: str, facet: str, roster: Roster) -> tuple[str, ...]:
    """Those that say in other words what a question asks: « dans le noir » for darkness."""
    games_own = locales.terms(roster.language, roster.game, "situations")
    own = (name for name in roster.house_situations if name not in games_own)
    return tuple(name for name in own if _facet(name, rule, roster.language, roster.game) == facet)


def rulings_about(text: str, rulings: Iterable[str], roster: Roster) -> dict[str, bool]:
    """Those that share the most with the question, and whether each is plainly about it.

    One word in common makes a ruling worth quoting only where the rules are silent.
    """
    asked = _roots(text, roster.language, roster.game)
    shared = {}
    for ruling in rulings:
        roots = _roots(ruling, roster.language, roster.game)
        common = len(roots & asked)
        if common and (common > 2 or 2 * common >= min(len(asked), len(roots))):
            shared[ruling] = common
    most = max(shared.values(), default=0)
    best = [ruling for ruling in shared if shared[ruling] == most]
    return dict.fromkeys(best[:_MOST_RULINGS_QUOTED], most > 1 or len(asked) == 1)


@lru_cache(maxsize=4096)
def _facet(name: str, rule: str, language: str, game: str) -> str:
    return clues_of(game).rules[rule].facet(read(name, Roster(language, game)).notions)


@lru_cache(maxsize=4096)
def _roots(text: str, language: str, game: str) -> frozenset[str]:
    """The words that carry the subject, cut short so that their endings do not matter."""
    words = question_words(language, game)
    return frozenset(
        stem(word.spelling)[:_ROOT_LETTERS]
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
    name = before or after
    if name and says("lead", name[0]):
        name = trimmed(name, "lead", "then")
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
    roots = _roots(words, language, game)
    alike = (
        key
        for key, names in known.items()
        if roots and any(_roots(name, language, game) == roots for name in names)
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
