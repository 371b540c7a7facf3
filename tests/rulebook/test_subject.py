"""From a question to its rule."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.replies import rulebook
from assistant.replies.words import Words
from assistant.requests.rulebook import AskRule, Uncovered
from assistant.rulebook.answers import Rulebook
from assistant.understanding.context import Context, Roster
from assistant.understanding.lexicon.spotting import spot
from assistant.understanding.readers.rulebook import read_question
from assistant.understanding.readers.rulebook.commands import command_in
from rules.amounts import Amount
from rules.games import GAMES


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("si deux copains me filent un coup de main, je gagne combien ?", "ep.teamwork"),
        ("qu'est-ce qui se passe si on rate tous les deux ?", "ep.opposed"),
        ("je peux pirater sans Infosec ?", "ep.defaulting"),
        ("rien ne presse, ça m'aide ?", "ep.take-time"),
        ("deux fois le même chiffre, c'est bien ou pas ?", "ep.critical"),
        ("à quoi sert la PA ?", "ep.damage"),
        ("tenir un fusil d'une seule main, ça se fait ?", "ep.combat.two-handed"),
        ("comment marche l'intiiative", "ep.initiative"),
    ],
)
def test_a_question_need_not_name_its_rule(question, rule):
    assert read_question(question, Context()).rule == rule


@pytest.mark.parametrize(
    "question",
    [
        "les critiques à Warhammer, ça marche comment ?",
        "combien de places dans la navette ?",
        "tu peux m'aider à écrire une lettre ?",
        "qui a gagné la coupe du monde ?",
        "",
    ],
)
def test_a_word_of_the_rules_is_not_enough(question):
    assert isinstance(read_question(question, Context()), Uncovered)


def test_a_die_is_not_a_number():
    ask = read_question("42 au d100 pour une cible de 60, c'est quelle marge ?", Context())
    assert ask.amounts == (Amount("roll", 42), Amount("score", 60))


PIECES = """
    à de 0 00 1 3 44 99 100 -20 +999 4e h minutes % x et assistants essai marge dégâts armure PA
    blessures seuil stress Endurance VOL Escalade Esquive surpris difficile coton mètres Audace
    inverser initiative critique opposition fais sous temps réveiller règle maison : supprime ?
""".split()  # noqa: SIM905


@pytest.mark.slow
@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=9),
    st.sampled_from(list(GAMES)),
)
def test_any_sentence_gets_an_answer_with_words(pieces, game):
    sentence = " ".join(pieces)
    request = read_question(sentence, Context(Roster(game=game)))
    last = request if isinstance(request, AskRule) else None
    if last:
        assert rulebook.found(Rulebook("fr", game).answer(last), Words("fr", game)).speech
    for opening in ("et ", "règle maison "):
        command_in(spot(opening + sentence, Context(Roster(game=game), last_rule=last)))
