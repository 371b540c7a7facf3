"""The vocabulary is data: it must agree with the rules, and be all that a new word needs."""

import itertools

import pytest

import locales
from assistant.requests.rolls import Attempt, Roll
from assistant.understanding.context import Context, Roster
from assistant.understanding.lexicon import lexicon
from assistant.understanding.lexicon.patterns import steps
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.spotting import spot
from assistant.understanding.reading import understand
from rules.check import Check
from rules.games import GAMES

TABLES = list(itertools.product(locales.LANGUAGES, GAMES))


def test_pattern_notation():
    assert list(steps("(je|tu) [ne] lanc<er> {n}", {"er": "(e|ez)"})) == [
        (("je",), ("tu",)),
        (("ne",), ()),
        (("lance",), ("lancez",)),
        (("{n}",),),
    ]


@pytest.mark.parametrize(("language", "game"), TABLES)
def test_every_id_of_the_rules_has_words_and_no_other_has(language, game):
    terms = GAMES[game].terms
    ids = {
        "situations": set(terms.situations) - {"substitute"},  # Said as « à la place de ».
        "stats": terms.stats,
        "gauges": (*terms.gauges, *terms.pools),
        "uses": terms.uses,
        "options": terms.options,
    }
    for section, known in ids.items():
        assert set(locales.terms(language, game, section)) == set(known), section


@pytest.mark.parametrize(("language", "game"), TABLES)
@pytest.mark.parametrize(
    ("section", "sense"), [("traits", Sense.TRAIT), ("situations", Sense.SITUATION)]
)
def test_every_name_that_is_shown_is_understood(language, game, section, sense):
    context = Context(Roster(language, game))
    for key, (name, *_) in locales.terms(language, game, section).items():
        assert [key in piece.senses[sense] for piece in spot(name, context).find(sense)] == [
            True
        ], name


def test_a_synonym_is_a_line_of_data(monkeypatch):
    traits = locales.terms("fr", "eclipse_phase", "traits")
    monkeypatch.setitem(traits, "perception", [*traits["perception"], "Œil de lynx"])
    monkeypatch.setattr(lexicon, "_game_index", lexicon._game_index.__wrapped__)
    context = Context(Roster(traits=("perception", "Inédit")))
    assert understand("jet d'oeil de lynx", context) == Roll(
        (Attempt(None, Check(("perception",))),)
    )
