"""« Pourquoi ? »"""

import pytest

from assistant.messages import Kind
from assistant.requests.rolls import Attack, Attempt
from assistant.requests.table import ChooseGame, SetOption
from rules.check import Check


def why(table, player="Léa"):
    return table.say(player, "pourquoi ?").text.plain().replace("\u00a0", " ")


def test_a_ruling_is_gone_through_step_by_step(party):
    party.say("Léa", "jet de Perception à -10, surpris", dice=[33])
    assert why(party).split("\n") == [
        "Nyx · Perception",
        "1. Score de départ : 55.",
        "2. Modificateur annoncé : −10.",
        "3. Surpris : −10.",
        "4. Le seuil est donc de 35.",
        "5. Le dé donne 33.",
        "6. 33 ne dépasse pas le seuil : c’est une réussite.",
        "7. C’est un double, donc un critique.",
    ]


def test_defaulting_a_cap_and_a_situation_without_effect_are_explained(party):
    party.say("Léa", "jet d'Escalade à -70, surpris", dice=[12])
    steps = why(party)
    assert "on teste l’aptitude Somatique" in steps
    assert "Surpris : sans effet" in steps
    assert "−70, est ramenée à −60" in steps


def test_an_opponents_score_is_not_given_away(party):
    party.say("Léa", "Infiltration de Nyx contre Perception du garde", dice=[51, 87])
    steps = why(party)
    assert steps.endswith("Nyx l’emporte : c’est la seule réussite.")
    assert "45" not in steps
    assert "42" not in steps


@pytest.mark.parametrize(("target", "summed_up"), [("Nyx", True), ("Garde", False)])
def test_damage_is_summed_up_only_between_player_characters(party, target, summed_up):
    blow = Attempt("Kader", Check(("unarmed_combat",)))
    party.ask("Marc", Attack((blow, Attempt(target, Check()))), dice=[21, 87, 6])
    assert ("6 pour l’arme, +2 de bonus" in why(party, "Marc")) == summed_up


def test_a_secret_roll_is_explained_in_secret(party):
    party.say("Hugo", "jet secret de Perception pour Nyx", dice=[37])
    reply = party.say("Hugo", "pourquoi ?")
    assert "37" in reply.secret.text.plain()
    assert "37" not in reply.text.plain() + reply.speech + why(party)


def test_the_house_scale_is_named(table):
    table.ask("Léa", ChooseGame("indecises"))
    table.ask("Léa", SetOption("house_scale", True))
    table.say("Léa", "j'ai 2 en Esprit")
    table.say("Léa", "jet d'Esprit, c'est coton", dice=[80])
    steps = why(table)
    assert "il compte pour 70" in steps
    assert "barème maison" in steps
    assert "« La classe ! » : c’est une réussite" in steps


def test_plain_dice_are_listed(party):
    party.say("Léa", "2d10+6", dice=[4, 7])
    assert why(party) == "2d10+6 : les dés donnent 4, 7, d’où un total de 17."


def test_with_no_roll_there_is_nothing_to_explain(party):
    assert party.say("Léa", "pourquoi ?").kind == Kind.UNKNOWN
