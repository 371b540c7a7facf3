import pytest

from assistant.messages import Kind
from assistant.requests.campaign import ChooseBonuses, Resleeve
from assistant.requests.characters import Adjust, RemoveCharacter, RenameCharacter, SetScores
from assistant.requests.rolls import Attempt, Move, Roll
from assistant.requests.table import Undo
from assistant.sheets.statblock import read_stat_block
from rules.check import Check
from rules.sheet import Morph

MUSE = "Muse (Nyx)"


def scores(table, who):
    return table.state.sheets[who].scores


def score_tested(reply):
    return reply.facts["tests"][0]["score"]


def test_bonuses_stop_at_the_maximum_and_move_linked_skills(party):
    party.ask("Chloé", Resleeve(None, Morph("sylph")))
    now = scores(party, "Solène")
    assert (now["sav"], now["persuasion"], now["durability"], now["fray"]) == (30, 78, 35, 32)


def test_the_ego_gets_its_own_scores_back_from_any_morph(party):
    own = scores(party, "Kader")
    for name in ("fury", "flat", "olympian", "infomorph"):
        party.ask("Marc", Resleeve(None, Morph(name)))
    assert scores(party, "Kader") == own | {"speed": 3}


def test_damage_stays_with_the_body_and_stress_with_the_ego(party):
    party.ask("Marc", SetScores(None, {"durability": 40}))
    for gauge in ("damage", "stress"):
        party.ask("Marc", Adjust((None,), gauge, "suffer", 5))
    before = party.state
    party.ask("Marc", Resleeve(None, Morph("synth")))
    assert party.state.sheets["Kader"].gauges == {"stress": 5}
    party.ask("Marc", Undo())
    assert party.state == before


def test_a_free_bonus_is_asked_for_and_placed_once(party):
    reply = party.ask("Léa", Resleeve(None, Morph("splicer")))
    party.press("Léa", next(button for button in reply.buttons if button.label == "Intuition"))
    assert scores(party, "Nyx")["perception"] == 60
    assert party.ask("Léa", ChooseBonuses(None, ("cog",))).kind is Kind.ERROR


def test_a_morph_that_is_only_stated_adds_nothing_and_its_bonuses_go_later(party):
    party.ask("Marc", Resleeve(None, Morph("olympian"), already=True))
    assert scores(party, "Kader")["som"] == 25
    party.ask("Marc", Resleeve(None, Morph("exalt")))
    assert scores(party, "Kader")["som"] == 15


@pytest.mark.parametrize(
    ("die", "effect"), [(40, None), (10, "new_morph"), (80, "poor_integration")]
)
def test_integration_ignores_the_morph_and_offers_its_consequence(party, die, effect):
    party.ask("Léa", Resleeve(None, Morph("fury")))
    reply = party.ask("Léa", Move((Attempt(None, Check()),), "integration"), dice=[die])
    assert score_tested(reply) == 14 * 3
    assert party.state.sheets["Nyx"].effects == ()
    assert reply.facts.get("asks", False) is (effect is not None)
    if effect:
        party.press("Léa", reply.buttons[0])
        assert [it.name for it in party.state.sheets["Nyx"].effects] == [effect]


def test_a_muse_has_the_books_scores_and_is_its_players(party):
    research = Roll((Attempt(MUSE, Check(("research",))),))
    assert score_tested(party.ask("Léa", research)) == 30
    assert party.ask("Marc", SetScores(MUSE, {"research": 5})).kind is Kind.ERROR
    party.ask("Léa", SetScores(MUSE, {"research": 39}))
    assert score_tested(party.ask("Léa", research)) == 39
    assert party.context("Hugo").party == ["Nyx", "Kader", "Solène"]


def test_a_muse_follows_its_master(party):
    party.ask("Léa", SetScores(MUSE, {"research": 39}))
    party.ask("Léa", RenameCharacter(None, "Io"))
    assert scores(party, "Muse (Io)")["research"] == 39
    party.ask("Léa", RemoveCharacter(None))
    assert list(party.state.characters) == ["Kader", "Solène", "Garde"]


def test_a_pasted_sheet_brings_its_morph_its_muse_and_its_notes(party):
    block = "SOM 30, Lames 60\nMorphe : Furie\nMuse : Ada, Recherche 45\nImplants : médichines"
    party.ask("Marc", read_stat_block(block, "fr", "eclipse_phase"))
    assert (scores(party, "Ada")["research"], scores(party, "Ada")["infosec"]) == (45, 30)
    assert party.state.sheets["Kader"].notes == ("Implants: médichines",)
    party.ask("Marc", Resleeve(None, Morph("exalt")))
    assert (scores(party, "Kader")["som"], scores(party, "Kader")["blades"]) == (20, 50)


def test_a_penalty_to_physical_actions_spares_the_mind(party):
    party.say("Hugo", "Nyx a -20 aux actions physiques")
    assert "20" in party.say("Léa", "jet d'Esquive").text.plain().partition("physiques")[2]
    assert "physiques" not in party.say("Léa", "jet de Perception").text.plain()
