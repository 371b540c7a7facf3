import pytest

import locales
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
