"""What is said of one does not fall on a group, nor what a group finds on each of them."""

import pytest

from assistant.messages import Kind

PARTY = ("Nyx", "Kader", "Solène")


def modifiers(reply):
    return [each["modifier"] for each in reply.facts["tests"]]


def purses(table):
    return [table.state.sheets[name].counted("credits") for name in PARTY]


@pytest.mark.parametrize("sentence", ["j'ai oublié, elle a +10", "en fait Kader aidait"])
def test_a_correction_for_one_of_a_group_asks_whom(party, sentence):
    party.say("Hugo", "jet de Perception pour tout le monde", [10, 20, 30])
    question = party.say("Hugo", sentence)
    assert question.kind is Kind.QUESTION
    assert modifiers(party.press("Hugo", question.buttons[0])) == [10, 0, 0]


def test_an_older_roll_of_a_group_is_named_before_it_is_corrected(party):
    party.say("Hugo", "jet de Perception pour tout le monde", [10, 20, 30])
    party.say("Hugo", "jet d'Esquive pour Kader", [10])
    reply = party.say("Hugo", "j'ai oublié, Nyx a +10")
    assert reply.kind is Kind.QUESTION
    assert "Perception" in reply.text.plain()


def test_a_helper_who_is_named_twice_counts_once(party):
    said = "Solène lui donne un coup de main. Nyx, Perception avec l'aide de Solène."
    assert modifiers(party.say("Hugo", said, [10])) == [10]


@pytest.mark.parametrize(
    ("sentence", "each"),
    [("le groupe trouve 900 crédits", 300), ("vous trouvez 900 crédits chacun", 900)],
)
def test_money_that_is_found_is_shared(party, sentence, each):
    party.say("Hugo", sentence)
    assert purses(party) == [each] * 3


def test_one_carries_the_goods_and_all_share_the_money(party):
    question = party.say("Hugo", "vous trouvez 300 crédits et une potion")
    party.press("Hugo", question.buttons[1])
    assert purses(party) == [100] * 3
    assert [bool(party.state.sheets[name].counted("Potion")) for name in PARTY] == [0, 1, 0]


def test_what_is_left_of_lucidity_shows_the_stress(party):
    party.say("Hugo", "Nyx prend 3 points de stress")
    assert "3 points" in party.say("Hugo", "il reste combien de Lucidité à Nyx ?").text.plain()


def test_an_overheard_order_is_for_whoever_was_just_said_to_act(party):
    said = "Kader le plaque contre la cloison. Intimidation contre la Volonté du Garde."
    reply = party.say("Hugo", said, [10, 90], addressed=False)
    assert [each["character"] for each in reply.facts["tests"]] == ["Kader", "Garde"]
