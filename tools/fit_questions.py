"""Fit the weights that choose an entry: `python -m tools.fit_questions [GAME...]`.

An entry starts from its own words, each weighed by its rarity, and "none of these" from a share of
every word. A softmax regression on labelled questions then corrects those weights. So a new entry
answers from its text alone, and a question that goes astray is mended by adding it to the data.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import log
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

import locales
from assistant.replies.rulebook.figures import RuleWords
from assistant.replies.words import Words
from assistant.rulebook.entries import RuleEntry, chapter_of, every_entry
from assistant.understanding.context import Context, Role, Roster
from assistant.understanding.readers.rulebook.features import read
from assistant.understanding.readers.rulebook.index import (
    BIAS,
    BOTH,
    NONE,
    NOTION,
    PAIR,
    RUN,
    TITLE,
    UNKNOWN,
    terms_of,
    weights_file,
)
from rules.answers import answers_at
from rules.answers.game_in_play import GameInPlay
from rules.games import GAMES

_TESTS = Path(__file__).parents[1] / "tests"
QUESTIONS = _TESTS / "rulebook" / "questions"
_PARTIES = {"ep": "eclipse_phase", "indecises": "indecises"}  # By a round's `party`.
_CAST = tuple(map(Role, ("Nyx", "Kader", "Solène", "Léa", "Marc", "Chloé", "Hugo")))

# The starting weights, in units of a term's rarity: for an entry that has the term at all, and
# more if it is in its names or its questions; then for "none of these".
START = {
    "word": (0.5, 0.55, 0.3, 0.05),
    NOTION: (0.3, 0.5, 0.15, 0.1),
    PAIR: (0.12, 0.05, 0.0, 0.0),
}
START_OF_NONE = {BIAS: 5.0, **{f"{UNKNOWN}{count}": 0.5 for count in range(1, 5)}}
_FEWEST_ENTRIES = 200  # A game with few entries says too little of which words are rare.
_SHRINKAGE = {"word": 0.3, NOTION: 0.07, PAIR: 0.4, RUN: 0.5, BOTH: 0.5}
_SEEN = {RUN: 4, BOTH: 5}  # How often a term that no entry has must come, to be fitted.
_OFTEN = 8  # From this many uses, a term may also count against a much-asked entry.
_MUCH_ASKED = 25  # With fewer questions, an entry learns nothing from the turn of their phrases.
_OWN_QUESTION = 0.3  # What an entry's own question counts for, since its words are known already.
_LENT_QUESTION = 0.3
_STEEPNESS = 0.07
_LEAST_WEIGHT = 0.1

Matrix = NDArray[np.float64]


class Example(Struct):
    terms: set[str]
    rule: str
    weight: float


class Place(Struct):
    """Where an entry has a term."""

    bits: int = 0
    named: float = 0.0  # The largest share of one of its names.
    asked: float = 0.0  # The share of its questions.


def labelled(language: str, game: str) -> Iterator[tuple[str, str]]:
    """Questions with their entries: those of the test rounds, and `questions/<language>-*.txt`."""
    for name in (game, "any"):
        if (path := QUESTIONS / f"{language}-{name}.txt").is_file():
            lines = (line for line in path.read_text("utf-8").splitlines() if line[:1].isalpha())
            yield from ((line.partition("|")[2], line.partition("|")[0]) for line in lines)
    for path in sorted((_TESTS / "understanding" / "rounds").glob("rules-*.jsonl")):
        for case in map(json.loads, path.read_text("utf-8").splitlines()):
            before = [said for _, said in case.get("before", ())]
            expected = ["switch to English"] if language == "en" else []
            if _PARTIES.get(case["party"]) == game and before == expected:
                rule = case["expect"].get("rule", NONE)
                yield case["say"], rule if isinstance(rule, str) else rule["any"][0]


def fitted(language: str, game: str, questions: Iterable[tuple[str, str]]) -> str:
    """The text of the weights file."""
    context = Context(Roster(language, game, _CAST))
    entries = every_entry(language, game)
    places: dict[str, dict[str, Place]] = defaultdict(dict)
    for rule, entry in entries.items():
        for term, place in _places(entry, context).items():
            places[term][rule] = place
    own = [(text, rule) for rule, it in entries.items() for text in (it.title, *it.names, *it.asks)]
    examples = _examples(own, list(questions), context, places)
    rules = [NONE, *entries]

    seen = Counter(term for example in examples for term in example.terms)
    often = (term for term, count in seen.items() if count >= _SEEN.get(_kind(term), 2))
    terms = sorted({*places, *often, *START_OF_NONE})
    size = max(len(entries), _FEWEST_ENTRIES)
    rarity = {term: log(size / len(places[term])) if term in places else 0.0 for term in terms}
    start = _start(terms, rules, places, rarity)
    weights = start + _corrections(start, terms, rules, examples)
    rows = (
        _row(term, rarity[term], dict(zip(rules, row, strict=True)), places.get(term, {}))
        for term, row in zip(terms, weights.tolist(), strict=True)
    )
    return "\n".join([" ".join(rules), *filter(None, rows)]) + "\n"


def _examples(
    own: list[tuple[str, str]],
    questions: list[tuple[str, str]],
    context: Context,
    in_entries: Iterable[str],
) -> list[Example]:
    by_text = {text: read(text, context) for text, _ in (*own, *questions)}
    # A word that came once or twice counts as unknown, or no labelled question would have any.
    uses = Counter(term for features in by_text.values() for term in terms_of(features))
    known = {*in_entries, *(term for term, count in uses.items() if count > 2)}
    return [
        *(Example(terms_of(by_text[text], known), rule, _OWN_QUESTION) for text, rule in own),
        *(Example(terms_of(by_text[text], known), rule, 1.0) for text, rule in questions),
        *_lent(context),
    ]


def _lent(context: Context) -> Iterator[Example]:
    """Notions are the same in every language, so each learns from the others' questions."""
    game = context.roster.game
    for other in set(locales.LANGUAGES) - {context.roster.language}:
        for text, rule in labelled(other, game):
            if rule != NONE and not chapter_of(rule):
                terms = terms_of(read(text, Context(Roster(other, game, _CAST))))
                notions = {term for term in terms if _kind(term) in (NOTION, BOTH)}
                yield Example(notions | {BIAS}, rule, _LENT_QUESTION)


def _kind(term: str) -> str:
    return next((mark for mark in (BOTH, RUN, PAIR, NOTION) if mark in term), "word")


def _places(entry: RuleEntry, context: Context) -> dict[str, Place]:
    language, game = context.roster.language, context.roster.game
    words, figures = RuleWords(Words(language, game)), answers_at(GameInPlay(GAMES[game])).figures()
    places: dict[str, Place] = defaultdict(Place)

    def terms(text: str) -> set[str]:
        # A question is short, and so is what is read of a text at a time.
        clauses = re.split(r"[;.] |\s;", words.filled(text, figures))
        found = {term for clause in clauses for term in terms_of(read(clause, context))}
        return {term for term in found if _kind(term) in START and term != BIAS}

    for name in (entry.title, *entry.names):
        named = terms(name)
        features = read(name, context)
        spanning = {it.name for it in features.found if it.end - it.start == len(features.words)}
        share = max(1, sum(_kind(term) == "word" for term in named)) ** -0.5
        for term in named:
            places[term].bits |= TITLE
            is_whole = _kind(term) != NOTION or term.removeprefix(NOTION) in spanning
            places[term].named = max(places[term].named, share * is_whole)
    for question in entry.asks:
        for term in terms(question):
            places[term].asked += 1 / len(entry.asks)
    for number, text in enumerate((*entry.lines, " ; ".join(entry.facets.values()))):
        for term in terms(text):
            places[term].bits |= 2 << number if number < len(entry.lines) else 0
    return places


def _start(
    terms: list[str],
    rules: list[str],
    places: Mapping[str, Mapping[str, Place]],
    rarity: Mapping[str, float],
) -> Matrix:
    start, column = np.zeros((len(terms), len(rules))), {rule: at for at, rule in enumerate(rules)}
    for row, term in enumerate(terms):
        held, named, asked, none = START.get(_kind(term), (0, 0, 0, 0))
        start[row, 0] = START_OF_NONE.get(term, none * rarity[term])
        for rule, place in places.get(term, {}).items():
            strength = held + named * place.named + asked * place.asked**0.5
            start[row, column[rule]] = rarity[term] * strength
    return start


def _corrections(start: Matrix, terms: list[str], rules: list[str], data: list[Example]) -> Matrix:
    row, column = ({name: at for at, name in enumerate(names)} for names in (terms, rules))
    said = [(at, row[term]) for at, it in enumerate(data) for term in it.terms if term in row]
    inputs = csr_array((np.ones(len(said)), np.array(said).T), shape=(len(data), len(terms)))
    truth = np.eye(len(rules))[[column[example.rule] for example in data]]

    together, count = inputs.T @ truth, np.asarray(inputs.sum(axis=0))
    much_asked = truth.sum(axis=0) >= _MUCH_ASKED
    is_a_word = np.array([_kind(term) == "word" and term != BIAS for term in terms])
    free = ((together > 0) & (is_a_word[:, None] | much_asked)) | np.outer(
        count >= _OFTEN, much_asked
    )
    shrinkage = np.array([_SHRINKAGE[_kind(term)] for term in terms])[free.nonzero()[0]]
    counts_for = np.array([[example.weight] for example in data])
    offsets, corrections = inputs @ start, np.zeros_like(start)

    # Common terms are steeper than rare ones, and scaling them alike lets the search converge.
    steepness = _STEEPNESS * together[free] + _STEEPNESS**2 * count[free.nonzero()[0]]
    scale = (shrinkage + steepness) ** -0.5

    def loss(scaled: Matrix) -> tuple[float, Matrix]:
        corrections[free] = values = scaled * scale
        logs = log_softmax(offsets + inputs @ corrections, axis=1)
        slope = (inputs.T @ (counts_for * (np.exp(logs) - truth)))[free] + shrinkage * values
        return (shrinkage * values) @ values / 2 - (counts_for * logs * truth).sum(), slope * scale

    best = minimize(loss, corrections[free], jac=True, method="L-BFGS-B", options={"maxiter": 80})
    corrections[free] = best.x * scale
    return corrections


def _row(
    term: str, rarity: float, weights: Mapping[str, float], places: Mapping[str, Place]
) -> str:
    postings = []
    for number, (rule, weight) in enumerate(weights.items()):
        bits = places[rule].bits if rule in places else 0
        if bits or abs(weight) >= _LEAST_WEIGHT:
            postings.append(f"{number}:{weight:.1f}" + f":{bits}" * bool(bits))
    return f"{term}\t{rarity:.1f}\t{' '.join(postings)}" if postings else ""


def main() -> None:
    for game in sys.argv[1:] or GAMES:
        for language in locales.LANGUAGES:
            if every_entry(language, game):
                text = fitted(language, game, labelled(language, game))
                weights_file(language, game).write_text(text, "utf-8")


if __name__ == "__main__":
    main()
