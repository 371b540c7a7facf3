"""Questions about the table get its facts, and questions about the rules still get the rules."""

import pytest

from assistant.messages import Kind


@pytest.fixture
def evening(party):
    for player, text in [
        ("Léa", "j'ai 40 en Endurance"),
        ("Léa", "j'ai 3 en Audace"),
        ("Hugo", "Nyx prend 13 dégâts"),
        ("Hugo", "Kader est au sol"),
        ("Léa", "Infosec, j'ai fait 37"),
        ("Marc", "Lames, j'ai fait 84"),
    ]:
        party.say(player, text)
    return party


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("trou de mémoire : ma Volonté c'est combien", "16"),
        ("j'ai encaissé combien de dégâts en tout ?", "13 dégâts sur 40"),
        ("il me reste de l'Audace ?", "Audace 3 sur 3"),
        ("il va comment, Kader ?", "au sol"),
        ("qui est par terre, là ?", "Kader"),
        ("j'avais fait combien déjà ?", "37"),
        ("c'était quoi le résultat du dernier jet ?", "84"),
        ("on joue avec les règles du livre ou celles du mémo ?", "Règles du mémo"),
        ("qui est le MJ ?", "Hugo"),
    ],
)
def test_the_facts(evening, text, shown):
    reply = evening.say("Léa", text)
    assert reply.kind is Kind.INFO
    assert shown in reply.text.plain()


@pytest.mark.parametrize(
    "text",
    [
        "avec deux blessures, j'ai combien de malus ?",
        "si je suis au sol, ça me fait quoi ?",
        "j'ai raté mon jet, on a le droit de recommencer ?",
        "mon Audace, ça sert à quoi ?",
    ],
)
def test_the_rules(evening, text):
    assert evening.say("Léa", text).kind is Kind.RULE


def test_the_last_roll_is_said_again_unless_it_was_secret(evening):
    assert "échec" in evening.say("Marc", "répète le résultat").speech
    evening.say("Hugo", "jet secret de Perception pour Nyx", dice=[42])
    reply = evening.say("Marc", "répète le résultat")
    assert "42" not in reply.text.plain() + reply.speech
    assert "42" not in evening.say("Léa", "j'ai fait combien ?").text.plain()


def test_a_player_is_not_told_a_hidden_score(evening):
    assert "36" not in evening.say("Léa", "le garde a combien en Esquive ?").text.plain()
