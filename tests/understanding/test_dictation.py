"""Sentences as they are said around one microphone, by a GM who plays nobody."""

import pytest

from assistant.requests.characters import WriteSheet
from rules.sheet import Sheet


@pytest.fixture
def say(party):
    for number in (1, 2, 3):
        scores = {"perception": 40, "fray": 30, "durability": 30}
        party.ask("Hugo", WriteSheet(f"Sbire {number}", Sheet(scores), npc=True))
    return lambda text, **options: party.say("Hugo", text, **options).text.plain()


def sheet(table, name):
    return table.context("Hugo").sheets[name]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("le sbire un fait un jet de perception", "Sbire 1"),
        ("sbire un perception à moins dix", "Sbire 1"),
        ("jet de perception pour le sbire numéro deux", "Sbire 2"),
        ("le sbire numéro un fait un jet de perception", "Sbire 1"),
    ],
)
def test_a_copy_is_known_by_its_spoken_number(say, text, name):
    assert say(text).startswith(name)


def test_an_article_after_a_group_is_no_number(say):
    assert say("pour le sbire un jet de perception").startswith("Pour qui")
    assert say("ben le deux").startswith("Sbire 2")


def test_an_attack_is_no_answer_by_rank(say):
    say("jet de perception")
    assert "Perception" not in say("deuxième tir sur le même")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("alors Nyx elle a {}", "Nyx"),
        ("alors Lina elle a {}", "Lina"),
    ],
)
def test_figures_said_before_their_traits_stay_with_them(say, party, text, name):
    say(
        text.format(
            "onze en cognition douze en coordination treize en intuition quatorze en réflexes "
            "quinze en astuce seize en somatique et dix-sept en volonté"
        )
    )
    scores = sheet(party, name).scores
    aptitudes = ("cog", "coo", "int", "ref", "sav", "som", "wil")
    assert [scores[it] for it in aptitudes] == list(range(11, 18))


def test_a_list_of_scores_needs_no_colon(say, party):
    say("Kader cognition quinze coordination vingt intuition dix")
    assert sheet(party, "Kader").scores["int"] == 10


def test_a_character_is_created_by_name_alone(say):
    assert say("crée un personnage qui s'appelle Zora") == "Zora est à la table."


def test_a_weapon_is_given_to_a_whole_group(say, party):
    say("les sbires ont des griffes un dé dix plus trois pénétration moins un")
    for number in (1, 2, 3):
        (weapon,) = sheet(party, f"Sbire {number}").weapons
        assert (weapon.name, weapon.penetration) == ("Griffes", 1)


def test_each_armour_gets_its_own_figure(say, party):
    say("Kader a une armure de dix en énergie et huit en cinétique")
    scores = sheet(party, "Kader").scores
    assert (scores["energy_armour"], scores["kinetic_armour"]) == (10, 8)


def test_a_pronoun_is_the_character_just_dealt_with(say, party):
    say("Kader a soixante en escalade")
    say("il a quarante en natation")
    assert sheet(party, "Kader").scores["swimming"] == 40
    party.now += 600
    assert say("il a trente en natation").startswith("Pour qui")


def test_one_share_of_a_common_blow_is_corrected(say, party):
    for name in ("Nyx", "Kader"):
        party.ask("Hugo", WriteSheet(name, Sheet({"durability": 40})))
    say("Nyx et Kader prennent chacun douze dégâts")
    say("ah non pour Nyx c'était que six")
    assert [sheet(party, name).gauge("damage") for name in ("Nyx", "Kader")] == [6, 12]


def test_the_last_reply_is_repeated_and_nothing_is_rolled(say):
    rolled = say("jet de perception pour Nyx")
    assert say("répète j'ai pas entendu") == rolled


def test_nothing_secret_or_private_is_repeated(say, party):
    announced = say("jet secret de perception pour Nyx")
    say("fiche du Garde", private=True)
    again = party.say("Léa", "répète j'ai pas entendu")
    assert (again.text.plain(), again.secret) == (announced, None)


def test_a_character_is_drawn_where_nobody_has_taken_one(table):
    table.say("Hugo", "je suis le MJ")
    for name in ("Nyx", "Kader"):
        table.ask("Hugo", WriteSheet(name, Sheet({"perception": 50})))
    assert table.say("Hugo", "un joueur au hasard", dice=[2]).text.plain().endswith("Kader")


def test_a_second_shot_keeps_its_shooter_and_its_target(say):
    say("Kader a un fusil deux dé dix plus six")
    say("initiative")
    say("Kader tire sur le sbire deux", dice=[95, 50])
    assert say("deuxième tir sur le même", dice=[95, 50]).startswith("Kader a raté Sbire 2")


def test_what_is_left_is_of_the_counter_just_moved(say):
    say("Kader a cinq mille crédits")
    say("Kader paye deux cents crédits")
    assert "4800" in say("il lui reste combien")


def test_psi_used_on_someone_is_resisted(say):
    say("Solène a cinquante-cinq en assaut psi")
    reply = say("Solène lance un assaut psi sur le garde")
    assert "Garde · Volonté × 2" in " ".join(reply.split())
    assert "Volonté" not in say("Solène jet d'assaut psi")


def test_one_more_copy_arrives(say, party):
    say("un quatrième sbire arrive en renfort")
    assert sheet(party, "Sbire 4").scores["fray"] == 30


def test_a_weapon_is_copied_by_its_name(say, party):
    say("Kader a un fusil deux dé dix plus six")
    say("Nyx a le même fusil que Kader")
    assert sheet(party, "Nyx").weapons == sheet(party, "Kader").weapons != ()


def test_a_head_count_is_not_the_score_that_was_asked_for(say, party):
    assert "combien" in say("jet de natation pour le sbire un")
    say("deux autres sbires arrivent en renfort")
    assert "swimming" not in sheet(party, "Sbire 1").scores
