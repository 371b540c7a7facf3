"""House rules: written down, applied, found, listed and removed."""

import pytest

from assistant.messages import Kind
from assistant.requests.rulebook import AddRuling, ListHouseRules, SetHouseSituation
from assistant.understanding.context import Context, Roster
from assistant.understanding.lexicon.spotting import spot
from assistant.understanding.readers.rulebook.commands import command_in

JAM = "un échec critique au tir enraye l’arme"


def read_command(text, context):
    return command_in(spot(text, context))


@pytest.mark.parametrize(
    ("sentence", "situation", "value"),
    [
        ("règle maison : dans le noir, c'est -30", "dans le noir", -30),
        ("Règle maison, dans le noir c'est moins trente.", "dans le noir", -30),
        ("nouvelle règle maison : -20 sous la pluie", "sous la pluie", -20),
        ("regle maison: en apesanteur = malus de 10 à tous les jets", "en apesanteur", -10),
        ("ajoute une règle maison : quand on est ivre, on prend -20", "ivre", -20),
        ("règle maison : bien outillé donne +10", "bien outillé", 10),
        ("règle maison : surpris passe à -20", "surprised", -20),
        ("règle maison : surprise, c'est -20", "surprised", -20),
        ("règle maison : -20 au sol", "prone", -20),
        ("règle maison : à terre, -20", "prone", -20),
        ("règle maison : +10 quand on a un bon plan", "bon plan", 10),
        ("chez nous, sous la pluie c'est -10", "sous la pluie", -10),
        ("à partir de maintenant, surpris c'est -20", "surprised", -20),
        ("règle maison : chaque assistant donne +5", "helpers", 5),
    ],
)
def test_a_name_and_a_signed_number_make_a_situation(sentence, situation, value):
    assert read_command(sentence, Context()) == SetHouseSituation(situation, value)


def test_in_english():
    context = Context(Roster(language="en"))
    request = read_command("house rule: in the dark is -30", context)
    assert request == SetHouseSituation("in the dark", -30)


@pytest.mark.parametrize(
    "text",
    [
        JAM,
        "on relance un 99 une fois par soirée",
        "une grenade fait +10 dégâts dans un espace clos",
        "le travail d'équipe plafonne à +40",
        "dans le noir, c'est 30",
    ],
)
def test_anything_else_is_a_ruling(text):
    assert read_command(f"règle maison : {text}.", Context()) == AddRuling(text)


@pytest.mark.parametrize(
    "sentence", ["règles maison", "quelles sont nos règles maison ?", "liste des règles maison"]
)
def test_the_list_is_asked_for(sentence):
    assert read_command(sentence, Context()) == ListHouseRules()


def test_a_question_writes_nothing_down(party):
    party.say("Hugo", "règle maison pour les grenades ?")
    assert not party.state.setup.rulings


def test_rolls_apply_a_situation_and_questions_find_it(party):
    assert party.say("Hugo", "règle maison : dans le noir, c'est -30").kind == Kind.UPDATE
    roll = party.say("Léa", "jet de Perception dans le noir")
    assert roll.facts["tests"][0]["modifier"] == -30
    answer = party.say("Léa", "c'est quoi le malus quand il fait noir ?").text.plain()
    assert answer.startswith("Dans le noir −30")
    assert answer.endswith("règle maison)")


def test_a_situation_is_found_under_another_word(party):
    party.say("Hugo", "règle maison : dans le noir, c'est -30")
    assert party.say("Léa", "quel malus dans l'obscurité ?").text.plain().startswith("Dans le noir")


def test_a_situation_does_not_answer_for_a_rule_that_is_named(party):
    party.say("Hugo", "règle maison : dans le noir, c'est -30")
    reply = party.say("Léa", "comment marche l'initiative quand on se bat dans le noir ?")
    assert reply.facts == {"rule": "ep.initiative"}
    assert "noir" not in reply.text.plain()


def test_a_situation_counts_in_a_sum(party):
    party.say("Hugo", "règle maison : dans le noir, c'est -30")
    reply = party.say("Léa", "j'ai 50, dans le noir avec deux assistants, il me faut combien ?")
    assert "de 50 à 40" in reply.text.plain()


def test_a_setting_is_not_taken_for_a_rule_to_look_up(party):
    assert party.say("Hugo", "règles du livre").kind == Kind.UPDATE


def test_a_changed_figure_changes_the_answers_and_their_source(party):
    party.say("Hugo", "règle maison : chaque assistant donne +5")
    answer = party.say("Léa", "on s'y met à cinq, ça donne quoi ?").text.plain()
    assert answer.startswith("+20")
    assert answer.endswith("règle maison)")


def test_a_ruling_comes_before_the_rule_and_only_where_it_bears(party):
    party.say("Hugo", f"règle maison : {JAM}")
    assert JAM in party.say("Léa", "quand est-ce que mon arme s'enraye ?").text.plain()
    assert JAM in party.say("Léa", "un échec critique, ça fait quoi ?").speech
    assert JAM not in party.say("Léa", "on peut réessayer après un échec ?").text.plain()


@pytest.mark.parametrize("named", ["1", "n° 1", "sur l'arme qui s'enraye", JAM])
def test_they_are_listed_and_removed(party, named):
    party.say("Hugo", "règle maison : dans le noir, c'est -30")
    party.say("Hugo", f"règle maison : {JAM}")
    listing = party.say("Léa", "règles maison").text.plain().split("\n")
    assert listing[1:3] == ["• Dans le noir −30", f"1. {JAM}"]
    party.say("Hugo", f"supprime la règle maison {named}")
    party.say("Hugo", "oublie la règle du noir")
    assert not party.state.setup.rulings
    assert not party.state.settings.situations


def test_only_the_game_master_writes_them(party):
    assert party.say("Léa", "règle maison : surpris, c'est +30").kind == Kind.ERROR


@pytest.mark.parametrize(
    "sentence",
    [
        "ne supprime pas la règle maison surpris",
        "n'oublie pas la règle maison surpris",
        "pourquoi tu as supprimé la règle maison surpris",
        "on supprime la règle maison surpris ?",
        "la règle maison est nulle",
        "une règle maison serait utile",
    ],
)
def test_talk_about_a_house_rule_changes_none(party, sentence):
    party.say("Hugo", "règle maison : surpris, c'est -20")
    party.say("Hugo", sentence)
    assert party.state.settings.situations == {"surprised": -20}
    assert not party.state.setup.rulings


def test_a_polite_order_removes_one(party):
    party.say("Hugo", "règle maison : surpris, c'est -20")
    party.say("Hugo", "tu peux supprimer la règle maison surpris ?")
    assert not party.state.settings.situations


@pytest.mark.parametrize(
    "opening", ["règle maison", "ajoute une règle maison", "ma règle maison :"]
)
def test_a_ruling_is_dictated_with_or_without_a_colon(opening):
    assert read_command(f"{opening} {JAM}", Context()) == AddRuling(JAM)
