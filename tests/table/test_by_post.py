"""What a table that plays in writing says in passing."""

from assistant.requests.campaign import CompareScores
from assistant.requests.characters import ShowCast
from assistant.requests.fights import NextTurn
from rules.sheet import Sheet


def test_the_turn_is_handed_to_a_character_by_name(party):
    party.say("Hugo", "initiative : Nyx 15, Garde 12, Kader 9")
    assert party.ask("Léa", NextTurn(to="Kader")).kind == "error"
    for player, name, round_number in [
        ("Léa", "Garde", 1),
        ("Hugo", "Garde", 1),
        ("Hugo", "Nyx", 2),
    ]:
        party.ask(player, NextTurn(to=name))
        assert (party.state.fight.acting, party.state.fight.round) == (name, round_number)


def test_the_turn_is_not_handed_to_the_dead(party):
    party.say("Hugo", "initiative : Nyx 15, Garde 12")
    party.say("Hugo", "le Garde est mort")
    assert party.ask("Hugo", NextTurn(to="Garde")).kind == "error"


def test_each_gets_their_share_and_not_the_total(party):
    party.say("Hugo", "vous trouvez 900 crédits, 300 chacun")
    assert party.state.sheets["Nyx"].counted("credits") == 300


def test_odds_are_those_of_whoever_is_named_after_the_verb(party):
    assert "Kader" in party.say("Léa", "quelles chances a Kader en Esquive ?").text.plain()
    assert "%" not in party.say("Léa", "quelles chances a Maalouf en Esquive ?").text.plain()


def test_a_sum_that_is_shared_out_loses_nothing(party):
    party.say("Hugo", "vous vous partagez 1000 crédits")
    shares = [party.state.sheets[name].counted("credits") for name in ("Nyx", "Kader", "Solène")]
    assert shares == [334, 333, 333]


def test_words_in_brackets_after_a_name_are_a_note(party):
    party.say("Hugo", "nouveau pnj Petra (fork) : persuasion 50")
    assert party.state.sheets["Petra"] == Sheet({"persuasion": 50}, notes=("fork",))


def test_the_non_player_characters_are_listed_as_far_as_they_are_known(party):
    party.say("Hugo", "nouveau PNJ Petra : Persuasion 50", private=True)
    for player, names in (("Hugo", ["Garde", "Petra"]), ("Léa", ["Garde"])):
        listed = party.ask(player, ShowCast(npcs_only=True), private=True).text.plain()
        assert [line.split()[0] for line in listed.splitlines()] == names


def test_whoever_comes_back_is_shown_what_the_others_did(party):
    party.say("Léa", "jet d'Infosec")
    assert "Infosec" in party.say("Marc", "j'ai raté quoi depuis hier ?").text.plain()


def test_stats_are_compared_like_skills(party):
    party.say("Marc", "j'ai 40 en Endurance")
    assert "Kader 40" in party.ask("Léa", CompareScores("durability")).text.plain()


def test_a_remark_may_come_before_a_sheet(party):
    party.say("Hugo", "bon je prépare la suite. PNJ Maalouf : COG 25, Perception 45", private=True)
    assert party.state.sheets["Maalouf"].scores == {"cog": 25, "perception": 45}


def test_an_unknown_opponent_is_asked_about_and_not_dropped(party):
    reply = party.say("Léa", "chances en Perception contre l'infiltration de Maalouf")
    assert "%" not in reply.text.plain()
