"""A sentence that is varied gives the same request or a question, and never another action."""

import pytest
from msgspec.structs import replace

from assistant.requests import NotUnderstood, Question
from assistant.requests.rolls import RollDice
from assistant.understanding.reading import understand

ORDERS = [
    ("Léa", "Jet de Perception à -10, surpris"),
    ("Léa", "Je fais un test d'Infiltration avec l'aide de Kader"),
    ("Léa", "Lance 2d10+6"),
    ("Léa", "J'ai 60 en Perception"),
    ("Léa", "Quelles sont mes chances en Infosec à -20 ?"),
    ("Marc", "Intimidation contre la Perception du Garde"),
    ("Hugo", "Kader fait un jet d'Esquive difficile"),
    ("Hugo", "Tout le monde fait un jet de Perception"),
    ("Hugo", "Jet secret de Kinésique pour Solène"),
    ("Hugo", "Solène prend 8 dégâts"),
    ("Hugo", "Kader est au sol"),
    ("Hugo", "Initiative pour tout le monde"),
]


def with_a_typo(text):
    """Two letters of its longest word change places."""
    word = max(text.replace("'", " ").split(), key=lambda word: len(word) * word.isalpha())
    return text.replace(word, word[:2] + word[3] + word[2] + word[4:])


VARIATIONS = {
    "lower case": str.lower,
    "no comma": lambda text: text.replace(",", ""),
    "story before": lambda text: f"La pluie tombe sur le dôme. {text}",
    "story after": lambda text: f"{text.rstrip(' ?')}, pendant que la sirène hurle",
    "polite": lambda text: f"{text.rstrip(' ?')} s'il te plaît",
    "hesitant": lambda text: f"Euh, bon alors, {text[0].lower()}{text[1:]}",
    "typo": with_a_typo,
}


def unlabelled(request):
    return replace(request, label="") if isinstance(request, RollDice) else request


@pytest.mark.parametrize("variation", VARIATIONS)
def test_a_variation_is_never_another_action(party, variation):
    declined = 0
    for player, text in ORDERS:
        context = party.context(player)
        meant = understand(text, context)
        varied = understand(VARIATIONS[variation](text), context)
        assert not isinstance(meant, Question | NotUnderstood), text
        if isinstance(varied, Question | NotUnderstood):
            declined += 1
        else:
            assert unlabelled(varied) == unlabelled(meant), VARIATIONS[variation](text)
    assert declined <= len(ORDERS) / 4
