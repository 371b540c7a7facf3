"""Sentences that share their words with a request, and must not be taken for it."""

import pytest

from assistant.messages import Kind


@pytest.fixture
def hurt(party):
    """Nyx has 10 damage out of 40, and a wound."""
    party.say("Léa", "j'ai 40 en Endurance")
    party.say("Léa", "je prends 10 dégâts")
    return party


def sheet(table, name):
    return table.state.characters[name].sheet("eclipse_phase")


@pytest.mark.parametrize(
    ("player", "text"),
    [
        # The story.
        ("Hugo", "Nyx retire son casque"),
        ("Hugo", "Solène barre la route"),
        ("Hugo", "Kader ignore le garde"),
        ("Hugo", "Kader regarde par terre"),
        ("Hugo", "je laisse le MJ décider"),
        ("Hugo", "c'est une partie d'initiation, soyez gentils"),
        ("Léa", "oublie la Perception pour moi"),
        # What did not happen.
        ("Léa", "je ne prends pas de dégâts"),
        ("Léa", "j'ai failli prendre 12 dégâts"),
        ("Hugo", "Nyx évite 12 dégâts"),
        ("Hugo", "Nyx peut prendre 30 dégâts"),
        # What is not to be done.
        ("Hugo", "ne supprime pas Kader"),
        ("Hugo", "ne pas annuler"),
        ("Hugo", "on ne joue pas aux Terres Indécises"),
        ("Hugo", "Marc n'est pas le MJ"),
        # Strangers.
        ("Léa", "supprime la fiche de Bob"),
        ("Léa", "Bob est blessé"),
        ("Léa", "la porte prend 12 dégâts"),
        ("Léa", "mon drone prend 5 dégâts"),
        # Another's sheet.
        ("Marc", "Tant que j'y suis, passe l'Esquive de Solène à 50"),
        # Words that must keep their sense.
        ("Léa", "quand je dis annule, c'est Perception"),
    ],
)
def test_nothing_changes(hurt, player, text):
    before = hurt.state
    assert "tests" not in hurt.say(player, text).facts
    assert hurt.state == before


@pytest.mark.parametrize(
    "text",
    [
        "je prends 8+3 dégâts",
        "il me reste 5 pv",
        "Perception à -10 ou -20",
        "Perception facile ou difficile",
        "Perception à 12.5",
        "jet de Perception, 15 de brouillard",
        "j'ai 30 en vol",
    ],
)
def test_an_unclear_number_is_asked_about(hurt, text):
    assert hurt.say("Léa", text).kind is Kind.QUESTION


@pytest.mark.parametrize("text", ["1d10 + COG", "lance 2d10 fois ma Force"])
def test_all_of_a_sum_is_rolled_or_none(party, text):
    assert party.say("Léa", text).kind is Kind.ERROR


@pytest.mark.parametrize(
    ("text", "damage"),
    [("Nyx -5 pv", 15), ("enlève 5 pv à Nyx", 15), ("Nyx a 5 pv en moins", 15), ("Nyx +5 pv", 5)],
)
def test_hit_points_run_against_damage(hurt, text, damage):
    hurt.say("Hugo", text)
    assert sheet(hurt, "Nyx").gauge("damage") == damage


def test_each_number_goes_to_its_own_sheet_with_its_own_sign(party):
    party.say("Hugo", "Kader a 50 en Perception et Nyx a 60 en Esquive")
    party.say("Léa", "je gagne 5 en Infosec et je perds 5 en Perception")
    assert sheet(party, "Kader").scores["perception"] == 50
    nyx = sheet(party, "Nyx").scores
    assert (nyx["fray"], nyx["infosec"], nyx["perception"]) == (60, 75, 50)


@pytest.mark.parametrize(
    "lines",
    [
        ["jet de Perception secret à -10 pour Nyx"],
        ["Perception de Nyx, secret à -10"],
        ["2d10 secret sur la table des rencontres"],
        ["Nyx, Perception. Elle ne remarque probablement rien, fais-le en secret."],
        ["Perception pour Nyx", "pareil pour Kader en secret"],
        ["2d10", "relance en secret"],
        ["jet de Perception", "pour Nyx, en secret"],
        ["chances de Nyx en Perception", "vas-y lance en secret"],
    ],
)
def test_a_secret_is_kept_wherever_it_is_asked_for(party, lines):
    *_, reply = [party.say("Hugo", line) for line in lines]
    assert reply.secret
    assert not any(map(str.isdigit, reply.text.plain() + reply.speech))


@pytest.mark.parametrize(
    "text",
    [
        "Marc fait de la natation",
        "le réseau de Chloé",
        "bon réflexe Marc",
        "fais ton inv",
        "pardon Chloé",
    ],
)
def test_talk_about_a_player_is_not_an_order(party, text):
    party.say("Léa", "Perception")
    assert party.say("Léa", text, addressed=False).kind is Kind.SILENCE


def test_a_group_is_not_cut_down_to_its_first_name(party):
    reply = party.say("Hugo", "Infiltration de Nyx et Kader contre Perception du garde")
    assert all(f"{name} · Infiltration" in reply.text.plain() for name in ("Nyx", "Kader"))
    two_groups = "Infiltration de Nyx et Kader contre Perception de Solène et du garde"
    assert party.say("Hugo", two_groups).kind is Kind.UNKNOWN
    party.say("Hugo", "Perception pour tout le monde", dice=[90, 90, 90])
    again = party.say("Hugo", "Nyx et Kader réessaient").facts["tests"]
    assert [test["character"] for test in again] == ["Nyx", "Kader"]


def test_the_question_of_a_secret_roll_is_answered_where_it_was_put(party):
    party.say("Hugo", "jet secret de Cuisine pour Nyx", dice=[20])
    reply = party.say("Hugo", "35", private=True)
    assert reply.facts["tests"][0]["success"] is True


def test_a_strangers_sheet_is_not_the_speakers(party):
    assert party.say("Léa", "fiche de l'Espion").kind is Kind.UNKNOWN


@pytest.mark.parametrize(
    ("lines", "damage"),
    [
        (["non, Nyx prend 3 dégâts"], 13),
        (["non, 3", "pardon, 4", "non, 2"], 12),
        (["non, 3", "annule"], 15),
        (["non, 3", "annule", "annule"], 10),
        (["non, 3", "non, 4", "annule", "annule"], 10),
        (["non, c'était Kader", "40"], 10),
    ],
)
def test_a_second_thought_replaces_the_damage(hurt, lines, damage):
    for line in ("Nyx prend 5 dégâts", *lines):
        hurt.say("Hugo", line)
    assert sheet(hurt, "Nyx").gauge("damage") == damage


@pytest.mark.parametrize(
    ("lines", "damage"),
    [
        (["Drone 2 prend 3 dégâts"], [0, 3]),
        (["le deuxième drone prend 3 dégâts"], [0, 3]),
        (["les drones prennent 3 dégâts"], [3, 3]),
        (["le drone prend 3 dégâts"], [0, 0]),
        (["le drone prend 3 dégâts", "drone deux"], [0, 3]),
    ],
)
def test_namesakes_are_told_apart(party, lines, damage):
    for line in (
        "nouveau PNJ Drone 1 : Endurance 30",
        "nouveau PNJ Drone 2 : Endurance 30",
        *lines,
    ):
        party.say("Hugo", line)
    assert [sheet(party, name).gauge("damage") for name in ("Drone 1", "Drone 2")] == damage


def test_undo_takes_the_roll_that_is_named(party):
    party.say("Léa", "Perception")
    party.say("Marc", "Esquive")
    assert "Nyx" in party.say("Hugo", "annule le jet de Nyx").text.plain()


def test_an_answer_keeps_what_comes_with_the_name(party):
    party.say("Hugo", "jet de Perception")
    assert party.say("Hugo", "Nyx à -20").facts["tests"][0]["modifier"] == -20


def test_a_blow_does_not_fire_the_only_weapon(party):
    party.say("Marc", "j'ai un pistolet 2d10+4")
    assert "mains nues" in party.say("Marc", "je frappe le garde").text.plain()


def test_a_declared_initiative_is_kept_unless_declared_dice_are_forbidden(party):
    party.say("Marc", "j'ai fait 14 en initiative")
    assert party.state.fight.initiatives == {"Kader": 14}
    party.say("Hugo", "interdis les dés annoncés")
    assert party.say("Léa", "j'ai fait 19 en initiative").kind is Kind.ERROR


@pytest.mark.parametrize("talk", ["attends deux secondes", "attends 2 minutes", "salut Marc"])
def test_talk_does_not_answer_a_question(party, talk):
    party.say("Hugo", "Kader prend 12 dégâts")
    assert party.say("Hugo", talk, addressed=False).kind is Kind.SILENCE


@pytest.mark.parametrize("talk", ["ouf, c'était facile", "non c'est Solène qui paye"])
def test_a_remark_does_not_correct_a_roll(party, talk):
    party.say("Hugo", "Perception pour Nyx")
    assert party.say("Hugo", talk, addressed=False).kind is Kind.SILENCE


def test_each_of_a_group_has_their_own_modifier(party):
    reply = party.say("Hugo", "tout le monde Perception, Nyx à +10 et Kader à -20")
    assert [test["modifier"] for test in reply.facts["tests"]] == [10, -20, 0]


def test_dice_for_later_do_not_replace_the_test(party):
    assert party.say("Léa", "jet de VOL x3, 1d10 de stress si raté").kind is Kind.TEST


def test_a_specialisation_is_noted_and_then_applies(party):
    assert (
        "Intrusion"
        in party.say("Léa", "j'ai une spécialisation en Infosec : intrusion").text.plain()
    )
    assert party.say("Léa", "Infosec, intrusion").facts["tests"][0]["modifier"] == 10


def test_damage_in_dice_is_rolled_then_waits_for_a_yes(hurt):
    assert hurt.say("Hugo", "Nyx prend 1d10+2 dégâts", dice=[3]).kind is Kind.DICE
    assert sheet(hurt, "Nyx").gauge("damage") == 10
    hurt.say("Hugo", "oui")
    assert sheet(hurt, "Nyx").gauge("damage") == 15
