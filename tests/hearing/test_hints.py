import pytest

from assistant.hearing.hints import hints_for
from assistant.understanding.context import Role, Roster
from locales import LANGUAGES, terms
from rules.games import GAMES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_of_the_table_are_prompted_and_favoured(language, game):
    hints = hints_for(Roster(language, game, (Role("Ysolde {x}", "Anaïs"),), ("Tricot",)))
    assert "Ysolde {x}" in hints.prompt
    assert "Tricot" in hints.prompt
    assert {"Ysolde {x}", "Anaïs", "Tricot"} <= set(hints.phrases)
    assert {names[0] for names in terms(language, game, "traits").values()} <= {
        phrase.replace("'", "’") for phrase in hints.phrases
    }


def test_a_crowded_table_keeps_a_short_prompt_with_its_players_in_it():
    crowd = [Role(f"Garde {number}", npc=True) for number in range(400)]
    traits = tuple(f"Savoir {number}" for number in range(300))
    hints = hints_for(Roster(cast=(*crowd, Role("Nyx", "Léa")), traits=traits))
    assert "Nyx" in hints.prompt
    assert len(hints.prompt) < 800
    assert "Garde 399" in hints.phrases
