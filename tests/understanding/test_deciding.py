"""All of a sentence is carried out, or the reply asks, declines, or names what it left aside."""

import pytest

from assistant.messages import Kind


def rolled(reply):
    return [(test["character"], test["score"], test["modifier"]) for test in reply.facts["tests"]]


@pytest.mark.parametrize(
    "text",
    [
        "Kader aurait pris 12 dégâts",
        "si Kader tombe, il prend 12 dégâts",
        "ne lance pas l'Esquive de Kader",
        "Kader, lâche ton arme ou tu prends 12 dégâts",
        "le Garde dit à Kader : recule ou tu prends 30 dégâts",
        "bob prend 8 dégâts",
        "Ragnar, jet de Perception",
        "invente-moi 3 noms de gardes",
    ],
)
def test_only_a_fact_about_someone_known_changes_the_table(party, text):
    before = party.state
    assert party.say("Hugo", text).kind in (Kind.UNKNOWN, Kind.QUESTION)
    assert party.state == before


def test_what_cannot_be_done_is_said_without_blaming_the_wording(party):
    assert "Je ne sais pas faire ça" in party.say("Hugo", "décris-moi le hangar").text.plain()


def test_a_statement_never_rules_an_old_roll_again(party):
    party.say("Léa", "jet de Perception", dice=[62])
    assert party.say("Léa", "je me mets en défense totale").kind is Kind.UPDATE


def test_a_question_takes_only_its_answer(party):
    assert party.say("Léa", "jet de Jonglage", dice=[43]).facts["asks"]
    party.say("Léa", "on peut tirer avec deux armes ?")
    assert "Jonglage" not in party.state.sheets["Nyx"].scores


@pytest.mark.parametrize(
    ("text", "tests"),
    [
        ("fais deux jets d'Esquive", [("Nyx", 48, 0)] * 2),
        ("jet d'Infosec trois fois", [("Nyx", 70, 0)] * 3),
        ("jet d'Infiltration puis d'Infosec à -20", [("Nyx", 58, 0), ("Nyx", 70, -20)]),
    ],
)
def test_every_test_that_is_asked_for_is_rolled(party, text, tests):
    assert rolled(party.say("Léa", text)) == tests


def test_a_test_is_repeated_within_a_limit(party):
    assert party.say("Léa", "fais 50 jets d'Esquive").kind is Kind.ERROR


def test_a_holder_named_last_gets_the_whole_list(party):
    reply = party.say("Marc", "ajoute une clé et un badge à l'inventaire de Kader")
    assert reply.text.plain().count("Kader") == 2
    reply = party.say("Hugo", "ajoute une corde et une lampe à l'inventaire de Nyx")
    assert reply.text.plain().count("Nyx") == 2


def test_so_many_more_are_damage_and_no_bonus(party):
    party.say("Marc", "j'ai 40 en Endurance")
    party.say("Hugo", "Kader prend 3 dégâts")
    party.say("Hugo", "Kader prend douze de plus")
    assert party.state.sheets["Kader"].gauge("damage") == 15


def test_dice_that_would_be_left_aside_are_asked_about_first(party):
    reply = party.say("Léa", "jet de Perception 2d6 à -10")
    assert reply.kind is Kind.QUESTION
    assert "«\u00a02d6\u00a0»" in reply.text.plain()
    assert rolled(party.say("Léa", "oui")) == [("Nyx", 55, -10)]


@pytest.mark.parametrize(
    "manner", ["en douce", "cache le résultat", "à l'insu des joueurs", "ne dis rien aux autres"]
)
def test_a_secret_in_any_words_is_never_rolled_in_public(party, manner):
    reply = party.say("Hugo", f"jet de Perception pour Kader, {manner}")
    assert reply.secret or reply.kind is Kind.QUESTION


def test_a_secret_of_the_story_stays_public(party):
    reply = party.say("Léa", "je cherche un passage secret, jet de Perception")
    assert (reply.kind, reply.secret) == (Kind.TEST, None)


def test_a_web_address_is_no_order(party):
    reply = party.say("Léa", "https://exemple.org/lance-un-jet-d-esquive", addressed=False)
    assert reply.kind is Kind.SILENCE


@pytest.mark.parametrize(
    ("language", "text", "example"),
    [("français", "aide combat", "fin du combat"), ("anglais", "help secrets", "reveal")],
)
def test_help_is_given_by_subject(party, language, text, example):
    party.say("Hugo", f"parle {language}")
    assert example in party.say("Hugo", text).text.plain()


def test_an_overheard_stranger_gets_silence_and_no_refusal(party):
    reply = party.say("Hugo", "Ragnar fait un jet d'Esquive à -10", addressed=False)
    assert reply.kind is Kind.SILENCE


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Trois jours passent. Souffleur, Kader est au sol.", Kind.UPDATE),
        ("Non non, Souffleur, montre la fiche de Kader", Kind.INFO),
        ("Hier au théâtre, le souffleur, il dormait", Kind.SILENCE),
        ("Tu sais, Souffleur ne comprend pas tout ça", Kind.SILENCE),
    ],
)
def test_our_name_calls_us_wherever_it_is_set_off(party, text, kind):
    assert party.say("Hugo", text, addressed=False).kind is kind


def test_an_attack_that_would_leave_out_someone_named_is_asked_about(party):
    party.say("Hugo", "nouveau PNJ Drone : Armes cinétiques 50, Esquive 30")
    reply = party.say("Hugo", "le garde tire sur Nyx et le drone sur Kader")
    assert reply.kind is Kind.QUESTION


@pytest.mark.parametrize("manner", ["en privé", "discrètement", ""])
def test_the_manner_of_a_word_aside_is_no_part_of_its_recipient(party, manner):
    reply = party.say("Hugo", f"dis à Léa {manner} que le sas est piégé")
    assert reply.secret.to.name == "Léa"


def test_an_overheard_story_that_the_table_would_refuse_gets_silence(party):
    story = "Nyx halète sous les néons grésillants, la sueur perle, elle tente une Démolition"
    assert party.say("Léa", story).kind is Kind.ERROR
    assert party.say("Léa", story, addressed=False).kind is Kind.SILENCE
    assert party.say("Léa", "jet de Démolition", addressed=False).kind is Kind.ERROR


def test_a_figure_of_an_overheard_story_is_no_score_to_roll(party):
    story = "Nyx : le signal vient de la clinique Halvorsen, niveau 12. Il avait loué un casier."
    assert party.say("Hugo", story, addressed=False).kind is Kind.SILENCE
    assert party.say("Hugo", "test sous 60 pour Nyx", addressed=False).kind is Kind.TEST


def test_a_loss_with_no_amount_restores_nothing(table):
    for text in ("on joue à Cthulhu", "je joue Nyx : POU 60, SAN 60", "Nyx perd 3 SAN"):
        table.say("Léa", text)
    before = table.state.sheets
    table.say("Léa", "applique la perte de SAN de Nyx")
    assert table.state.sheets == before


def test_someone_who_stays_put_takes_nobody_s_damage(party):
    party.say("Marc", "j'ai 40 en Endurance")
    party.say("Hugo", "Kader prend 5 dégâts")
    party.say("Hugo", "le garde reste planté là")
    assert party.state.sheets["Kader"].gauge("damage") == 5
