"""Several requests in one message are all carried out, in turn, or none is."""

import pytest

from assistant.messages import Kind


@pytest.fixture
def sturdy(party):
    party.say("Marc", "j'ai 40 en Endurance")
    party.say("Léa", "j'ai 30 en Endurance")
    return party


def damage(table, who):
    return table.state.sheets[who].gauge("damage")


def test_the_second_is_about_the_subject_of_the_first_and_sees_its_effect(sturdy):
    reply = sturdy.say("Hugo", "Kader prend 8 dégâts et fait un jet de SOM x3")
    (test,) = reply.facts["tests"]
    assert damage(sturdy, "Kader") == 8
    assert (test["character"], test["score"], test["modifier"]) == ("Kader", 75, -10)


def test_an_offer_is_applied_and_the_turn_passed(sturdy):
    sturdy.say("Hugo", "initiative : Nyx 12, Kader 7")
    sturdy.say("Hugo", "Kader prend 1d10 dégâts", dice=[4])
    reply = sturdy.say("Hugo", "applique et passe au suivant")
    assert damage(sturdy, "Kader") == 4
    assert "Kader agit" in reply.text.plain()


def test_a_roll_may_come_before_a_read_out(party):
    reply = party.say("Léa", "jet de Perception à -10 puis montre ma fiche")
    assert reply.kind is Kind.TEST
    assert "Infosec 70" in reply.text.plain()


def test_a_refusal_of_the_second_undoes_the_first(sturdy):
    before = sturdy.state
    reply = sturdy.say("Léa", "je prends 3 dégâts et Kader prend 4 points de stress puis suivant")
    assert reply.kind is Kind.ERROR
    assert sturdy.state == before


def test_a_secret_at_the_end_covers_the_roll(sturdy):
    reply = sturdy.say("Hugo", "Kader prend 3 dégâts et Nyx fait un jet de Perception en secret")
    assert "Perception" in reply.secret.text.plain()
    assert "Perception" not in reply.text.plain() + reply.speech


@pytest.mark.parametrize(
    "text", ["c'est moi le MJ, on joue à D&D 5", "on joue à D&D 5 et je suis le MJ"]
)
def test_the_seat_and_the_game_are_taken_in_one_breath(table, text):
    table.say("Hugo", text)
    setup = table.state.setup
    assert (setup.game, setup.game_master.name) == ("dnd5", "Hugo")


@pytest.mark.parametrize(
    "text", ["je fouille la pièce, Perception", "je m'introduis sur le réseau, Infosec"]
)
def test_a_test_that_is_described_and_named_is_rolled_once(party, text):
    assert len(party.say("Léa", text).facts["tests"]) == 1


def test_an_action_inside_a_question_is_no_order(sturdy):
    sturdy.say("Hugo", "si Kader prend 14 dégâts, ça fait combien de blessures ?")
    assert damage(sturdy, "Kader") == 0


def test_a_part_asks_which_of_two_namesakes_is_meant(sturdy):
    sturdy.say("Hugo", "deux PNJ Docker : Endurance 30, Esquive 30")
    reply = sturdy.say("Hugo", "Kader prend 3 dégâts et le docker fait un jet d'Esquive")
    assert damage(sturdy, "Kader") == 3
    assert "tests" not in reply.facts
    assert [button.label for button in reply.buttons] == ["Docker 1", "Docker 2"]
    (test,) = sturdy.say("Hugo", "le deuxième").facts["tests"]
    assert test["character"] == "Docker 2"


def test_a_word_after_a_comma_passes_the_turn(sturdy):
    sturdy.say("Hugo", "initiative : Nyx 12, Kader 7")
    assert "Kader agit" in sturdy.say("Hugo", "Kader prend 5 dégâts, suivant").text.plain()
    assert damage(sturdy, "Kader") == 5


def test_a_long_chain_that_begins_with_nonsense_still_gets_a_reply(party):
    chain = "blorp 12 Kader" + " et montre ma fiche et lance 2d6" * 12
    assert party.say("Léa", chain).text.plain()
