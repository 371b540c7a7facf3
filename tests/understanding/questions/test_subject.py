"""From a question to its rule, and the data that this rests on."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import locales
from assistant.replies.rulebook import Desk, consult
from assistant.requests.rulebook import Amount, AskRule, Uncovered
from assistant.table.model.outcomes import Consulted
from assistant.understanding.context import Context, Roster
from assistant.understanding.readers.rulebook import read_command, read_question
from assistant.understanding.readers.rulebook.clues import clues_of
from assistant.understanding.readers.rulebook.gist import COUNTED, NAME, SKILL
from assistant.understanding.readers.rulebook.leaning import UNCOVERED, weights_file
from rules.games import GAMES
from tools.fit_questions import fit


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("si deux copains me filent un coup de main, je gagne combien ?", "ep.teamwork"),
        ("qu'est-ce qui se passe si on rate tous les deux ?", "ep.opposed"),
        ("je peux pirater sans Infosec ?", "ep.defaulting"),
        ("rien ne presse, ça m'aide ?", "ep.take-time"),
        ("deux fois le même chiffre, c'est bien ou pas ?", "ep.critical"),
        ("à quoi sert la PA ?", "ep.damage"),
        ("comment marche l'intiiative", "ep.initiative"),
    ],
)
def test_a_question_need_not_name_its_rule(question, rule):
    assert read_question(question, Context()).rule == rule


@pytest.mark.parametrize(
    "question",
    [
        "les critiques à Warhammer, ça marche comment ?",
        "combien de dégâts fait un fusil à plasma ?",
        "combien coûte une armure lourde ?",
        "tu peux m'aider à écrire une lettre ?",
        "qui a gagné la coupe du monde ?",
        "",
    ],
)
def test_a_word_of_the_rules_is_not_enough(question):
    assert isinstance(read_question(question, Context()), Uncovered)


def test_a_sentence_that_may_be_no_question_needs_more_evidence():
    assert isinstance(read_question("les dés", Context()), AskRule)
    assert isinstance(read_question("les dés", Context(), sure=False), Uncovered)


def test_a_die_is_not_a_number():
    ask = read_question("42 au d100 pour une cible de 60, c'est quelle marge ?", Context())
    assert ask.amounts == (Amount("roll", 42), Amount("score", 60))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", locales.LANGUAGES)
def test_every_notion_and_amount_of_the_clues_has_words(language, game):
    words, clues = locales.data(language, "rulebook_words"), clues_of(game)
    known = {*words["notions"], *words["situations"], *clues.kinds, *COUNTED, NAME, SKILL}
    written = [
        clues.on_topic,
        clues.own_sheet,
        *clues.factors,
        *(clue for _, clue in clues.uncovered.graded()),
    ]
    for sizes in clues.factors.values():
        assert set(sizes) <= {*words["amounts"], *words["situations"]}
    for rule in clues.rules.values():
        written += [*(clue for _, clue in rule.graded()), *rule.facets.values()]
        assert set(rule.amounts) <= words["amounts"].keys()
    assert set(" ".join(written).replace("!", "").replace("|", " ").split()) <= known


PIECES = """
    à de 0 00 1 3 44 99 100 -20 +999 4e h minutes % x et assistants essai marge dégâts armure PA
    blessures seuil stress Endurance VOL Escalade Esquive surpris difficile coton mètres Audace
    inverser initiative critique opposition fais sous temps réveiller règle maison : supprime ?
""".split()  # noqa: SIM905


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=9),
    st.sampled_from(list(GAMES)),
)
def test_any_sentence_gets_an_answer_with_words(pieces, game):
    sentence = " ".join(pieces)
    request = read_question(sentence, Context(Roster(game=game)))
    assert consult(Consulted(request), Desk("fr", game)).speech
    last = request if isinstance(request, AskRule) else None
    for opening in ("et ", "règle maison "):
        read_command(opening + sentence, Context(Roster(game=game), last_rule=last))


def test_fitting_learns_which_words_go_with_which_rule():
    labelled = [({"": 1.0, "four": 1.0}, UNCOVERED), ({"": 1.0, "@minute": 1.0}, "ep.take-time")]
    weights = fit(labelled * 5)
    assert weights["four"][UNCOVERED] > 0 > weights["four"]["ep.take-time"]
    assert weights["@minute"]["ep.take-time"] > 0


@pytest.mark.parametrize("game", GAMES)
def test_the_fitted_weights_name_only_rules_and_notions_that_exist(game):
    weights = json.loads(weights_file("fr", game).read_text(encoding="utf-8"))
    words, clues = locales.data("fr", "rulebook_words"), clues_of(game)
    notions = {*words["notions"], *words["situations"], *clues.kinds, *COUNTED, NAME, SKILL}
    assert {name[1:] for name in weights if name.startswith("@")} <= notions
    assert {rule for row in weights.values() for rule in row} <= {*clues.rules, UNCOVERED}
