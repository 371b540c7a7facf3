import re

import pytest

import locales
from assistant.messages import Kind
from assistant.requests.rolls import Attempt, Contest, Roll
from assistant.requests.table import ChooseGame, ChooseLanguage, Help
from rules.check import Check
from rules.games import GAMES


@pytest.mark.parametrize("language", locales.LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_word_of_a_game_has_its_rule(game, language):
    terms = GAMES[game].terms
    known = {
        "situations": terms.situations,
        "stats": terms.stats,
        "gauges": (*terms.gauges, *terms.pools),
        "uses": terms.uses,
        "options": terms.options,
    }
    for section, ids in known.items():
        worded = set(locales.terms(language, game, section))
        # Understanding gives a substitute skill as `Check.instead_of`, not as a situation.
        assert worded == set(ids) - {"substitute"}, section


@pytest.mark.parametrize("language", locales.LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_its_files_and_words_every_face_of_its_die(table, game, language):
    assert locales.game_data(language, game, "hearing")["prompt"]
    table.ask("Léa", ChooseGame(game))
    table.ask("Léa", ChooseLanguage(language))
    assert "help." not in table.ask("Léa", Help()).text.plain()
    said, opposable = [], bool(GAMES[game].mechanic.ranks)
    for face in GAMES[game].terms.faces:
        sides = (Attempt(None, Check(score=3, declared=face)), Attempt("Max", Check(score=2)))
        said.append(table.ask("Léa", Contest(sides) if opposable else Roll(sides)))
    assert {reply.kind for reply in said} <= {Kind.OPPOSED if opposable else Kind.TEST}
    unworded = re.compile(r"[a-z]\.[a-z]|: ?$|, $", re.MULTILINE)
    assert not [reply for reply in said if unworded.search(reply.text.plain())]
