import pytest

from assistant.messages import Kind


def modifiers(reply):
    return [test["modifier"] for test in reply.facts["tests"]]


def pairs(reply):
    return [(each["attacker"], each["target"]) for each in reply.facts["attacks"]]


@pytest.mark.parametrize(
    ("named", "numbers"),
    [
        ("les sbires", [1, 2, 3]),
        ("le deuxième sbire", [2]),
        ("le sbire un", [1]),
        ("le dernier sbire", [3]),
        ("les sbires 1 et 3", [1, 3]),
    ],
)
def test_copies_are_picked_out_of_their_group(armed, named, numbers):
    reply = armed.say("Hugo", f"jet de Perception pour {named}", [50] * len(numbers))
    assert [test["character"] for test in reply.facts["tests"]] == [f"Sbire {n}" for n in numbers]


def test_a_copy_that_does_not_exist_is_nobody(armed):
    before = armed.state.characters
    armed.say("Hugo", "Sbire 5 prend 9 dégâts")
    assert armed.state.characters == before


def test_a_group_is_named_apart_from_its_first_score(party):
    party.say("Hugo", "ajoute 2 PNJ Pillard avec Perception 50, Esquive 44")
    assert {"Pillard 1", "Pillard 2"} <= party.state.characters.keys()


def test_two_attackers_each_keep_their_own_target(armed):
    reply = armed.say("Hugo", "Kader tire sur le Garde et Nyx tire sur le Sbire 1", [90] * 4)
    assert pairs(reply) == [("Kader", "Garde"), ("Nyx", "Sbire 1")]


def test_each_blow_falls_on_the_one_named_before_it(armed):
    armed.say("Hugo", "Kader prend 5 dégâts et Nyx 3 de stress")
    sheets = armed.context("Hugo").sheets
    assert (sheets["Kader"].gauge("stress"), sheets["Nyx"].gauge("stress")) == (0, 3)


@pytest.mark.parametrize(
    ("sentence", "modifier"),
    [
        ("Lames en chargeant", -10),
        ("je me charge de la porte, jet de Perception", 0),
        ("Lames, la cible est au sol", 0),
    ],
)
def test_a_plain_test_takes_only_what_bears_on_it(armed, sentence, modifier):
    assert modifiers(armed.say("Marc", sentence, [50])) == [modifier]


def test_giving_up_on_a_question_leaves_older_damage_waiting(armed):
    armed.say("Hugo", "Kader prend 1d10 dégâts", [4])
    assert armed.say("Hugo", "jet de Perception").kind is Kind.QUESTION
    armed.say("Hugo", "laisse tomber")
    assert armed.state.characters["Kader"].offers
