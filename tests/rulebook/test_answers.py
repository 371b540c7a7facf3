"""Answers, from the words of the question to the words of the reply."""

import re

import pytest

from assistant.messages import Kind
from assistant.requests.rulebook import AskRule, Uncovered
from assistant.requests.table import ChooseGame, SetOption
from tools.rules_page import PAGE, current_page


def written(reply):
    return reply.text.plain().replace("\u00a0", " ").split("\n")


def test_the_figure_comes_first_then_the_rule_then_its_source(party):
    reply = party.say("Léa", "on s'y met à cinq, ça donne quoi ?")
    assert written(reply) == [
        "+40 pour qui dirige : 4 assistants à +10.",
        "Celui qui dirige lance seul le dé, avec +10 par assistant, jusqu’à +60.",
        "Le mémo est en vigueur ; le livre s’arrêterait à +30.",
        "(Travail d’équipe, mémo)",
    ]
    assert (reply.kind, reply.facts) == (Kind.RULE, {"rule": "ep.teamwork"})
    assert not re.search(r"[+−(]", reply.speech)
    assert reply.speech.count(".") == 1


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("si Kader et Solène m'aident, j'ai combien ?", "+20 pour qui dirige"),
        ("combien d'assistants pour avoir +30 ?", "+30 pour qui dirige : 3 assistants"),
        ("avec 9 assistants, le bonus monte à combien ?", "+60 pour qui dirige"),
        ("c'est quoi le malus à la 4e tentative ?", "−30 à l’essai numéro 4"),
        ("j'ai raté trois fois, la prochaine est à combien ?", "−30 à l’essai numéro 4"),
        ("trois minutes de plus, ça rapporte quoi ?", "+30 : 3 minutes de plus"),
        ("3h au lieu d'1h, ça donne quoi ?", "+40 : 200 % de temps en plus"),
        ("j'ai 70, combien de minutes pour réussir d'office ?", "3 minutes de plus"),
        ("très difficile, ça enlève combien ?", "Très difficile −20."),
        ("-20, ça correspond à quelle difficulté ?", "−20, c’est « très difficile »."),
        ("surpris, ça compte sur l'Esquive ?", "Surpris sans effet ici"),
        ("VOL x3, ça me fait combien ?", "Le score est de 48 : 16 × 3."),
        ("sans Escalade, je teste quelle aptitude ?", "Sans Escalade, on teste l’aptitude Somat"),
        ("Démolition dépend de quelle aptitude ?", "Démolition dépend de l’aptitude Cognition, m"),
        ("85 au dé pour une cible de 50, c'est quelle marge ?", "Marge d’échec de 35 : échec cui"),
        ("deux blessures et un trauma, ça fait combien ?", "−30 à tous les tests"),
        ("avec 35 d'Endurance, quel est mon seuil de blessure ?", "Le seuil de blessure est de 7"),
        ("14 dégâts contre 6 d'armure avec PA 2, il reste combien ?", "10 dégâts subis"),
        ("avec INT 18 et REF 23, comment se calcule l'initiative ?", "Un d10, +9."),
        ("que devient un 83 si on l'inverse avec l'Audace ?", "83 devient 38"),
    ],
)
def test_the_answer_is_worked_out_from_the_askers_numbers(party, question, opening):
    assert written(party.say("Léa", question))[0].startswith(opening)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (
            "avec 50 en Perception, difficile et +10, je dois faire combien ?",
            "0 en tout : +10, difficile −10 ; le seuil reste à 50.",
        ),
        (
            "j'ai 50, difficile, à trois, il me faut combien ?",
            "+10 en tout : 2 assistants +20, difficile −10 ; le seuil passe de 50 à 60.",
        ),
        (
            "surpris et 2 blessures ça fait quel malus ?",
            "−30 en tout : 2 blessures −20, surpris −10 en Perception seulement.",
        ),
        ("on s'y met à cinq, avec -20, ça donne quoi ?", "+20 en tout : −20, 4 assistants +40."),
        ("sans être surpris, difficile, ça fait combien ?", "Difficile −10."),
        (
            "j'ai 50, c'est très difficile et je fais 35, ça passe ?",
            "Échec : 35 pour un seuil de 30 ; le seuil vient de 50, très difficile −20.",
        ),
        (
            "si je fais 50 en Perception, je réussis ?",
            "Réussite exceptionnelle : 50 pour un seuil de 55.",
        ),
        (
            "en opposition j'ai fait 80 sous 50 et lui 20 sous 60, qui gagne ?",
            "Le 20 l’emporte : échec cuisant : 80 pour un seuil de 50 ; "
            "réussite : 20 pour un seuil de 60.",
        ),
        (
            "10 dégâts contre 20 d'armure avec une marge de 60, ça fait combien ?",
            "0 dégât subi : 10 + 10, moins 20 d’armure effective.",
        ),
        (
            "si j'inverse un 01 avec l'Audace ça donne quoi ?",
            "01 devient 10, pour un point d’Audace.",
        ),
    ],
)
def test_a_figure_counts_all_that_was_given(party, question, answer):
    assert written(party.say("Léa", question))[0] == answer


@pytest.mark.parametrize(
    "question",
    [
        "j'ai 50, difficile, avec de l'aide, il me faut combien ?",
        "j'ai 50, difficile, dans le noir, il me faut combien ?",
        "j'ai 50, difficile, à 12 mètres, il me faut combien ?",
        "difficile, ça fait combien ? J'ai aussi -20.",
        "facile ou difficile avec 50, ça change quoi ?",
        "sans Escalade et avec -20 je lance sous quoi ?",
    ],
)
def test_what_has_no_place_in_the_sum_leaves_the_rule_alone(party, question):
    reply = party.say("Léa", question)
    in_full = written(party.ask("Léa", AskRule(reply.facts["rule"], detailed=True)))
    assert written(reply)[0] in in_full


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("le -10 au sol, c'est dans le livre ?", "Au sol −10."),
        ("difficile, c'est -10 ou -20 ?", "Difficile −10."),
        ("à trois dessus, c'est bien +30 ?", "+20 pour qui dirige"),
        ("très difficile, c'est combien ? Lui, il dit -30.", "Très difficile −20."),
    ],
)
def test_a_guess_at_the_answer_is_not_added_to_it(party, question, opening):
    assert written(party.say("Léa", question))[0].startswith(opening)


@pytest.mark.parametrize(
    ("who", "target"),
    [
        ("je prends", " ; le seuil passe de 55 à 75"),
        ("Kader prend", ""),
        ("Bob prend", ""),
        ("mon pote prend", ""),
    ],
)
def test_the_askers_sheet_serves_the_asker_alone(party, who, target):
    reply = party.say("Léa", f"si {who} 2 minutes de plus en Perception, ça donne quoi ?")
    assert written(reply)[0] == f"+20 : 2 minutes de plus à +10{target}."


def test_the_answer_leads_with_what_was_asked(party):
    assert written(party.say("Léa", "sans la compétence, je lance sous quoi ?"))[0].startswith(
        "Sans la compétence, on teste l’aptitude liée"
    )


@pytest.mark.parametrize("book_rules", [False, True])
@pytest.mark.parametrize("helpers", [1, 3, 4, 9])
def test_an_answer_agrees_with_the_roll(party, helpers, book_rules):
    party.ask("Hugo", SetOption("book", book_rules))
    roll = party.say("Léa", f"jet de Perception avec {helpers} assistants")
    answer = party.say("Léa", f"{helpers} assistants, ça donne quel bonus ?")
    assert written(answer)[0].startswith(f"{roll.facts['tests'][0]['modifier']:+} ")


def test_where_memo_and_book_differ_the_answer_says_which_is_in_force(party):
    question = "en opposition, si on réussit tous les deux, 44 contre 54, qui gagne ?"
    memo = written(party.say("Léa", question))
    party.ask("Hugo", SetOption("book", True))
    by_the_book = written(party.say("Léa", question))
    assert "54 l’emporte sur 44" in memo[0]
    assert memo[2].startswith("Le mémo est en vigueur")
    assert "44 l’emporte sur 54" in by_the_book[0]
    assert by_the_book[2].startswith("Les règles du livre sont en vigueur")


def test_a_question_follows_on_from_the_last(party):
    party.say("Léa", "on s'y met à trois, ça donne quoi ?")
    assert written(party.say("Léa", "et à cinq ?"))[0].startswith("+40")
    assert written(party.say("Léa", "et avec un seul assistant ?"))[0].startswith("+10")
    assert "un meneur et deux assistants" in party.say("Léa", "détaille").text.plain()
    assert party.say("Léa", "et les critiques ?").facts == {"rule": "ep.critical"}


@pytest.mark.parametrize("order", ["et un jet de Perception à -10", "et Perception à -10"])
def test_a_roll_after_an_answer_is_still_a_roll(party, order):
    party.say("Léa", "on s'y met à trois, ça donne quoi ?")
    assert party.say("Léa", order).kind == Kind.TEST


def test_a_blow_after_an_answer_is_not_taken_for_its_next_number(party):
    party.say("Hugo", "on s'y met à trois, ça donne quoi ?")
    assert party.say("Hugo", "et Kader prend 14").kind != Kind.RULE


def test_the_tables_game_answers_unless_the_other_is_named(party):
    assert party.say("Léa", "comment marche la surprise ?").facts == {"rule": "ep.situation"}
    other = party.say("Léa", "et dans les Indécises ?")
    assert written(other)[-1].startswith("(Les règles Indécises, Surprise")
    party.ask("Hugo", ChooseGame("indecises"))
    assert party.say("Léa", "comment marche la surprise ?").facts == {"rule": "ind.surprise"}
    assert party.say("Léa", "comment marche l'initiative ?").kind == Kind.UNKNOWN


def test_a_cut_text_is_said_to_be_cut(party):
    party.ask("Hugo", ChooseGame("indecises"))
    assert "le texte est coupé" in written(party.say("Léa", "qui gagne en cas d'égalité ?"))[0]


def test_what_the_rules_leave_out_is_told_so_with_the_nearest_topics(party):
    reply = party.ask("Léa", Uncovered(("ep.wounds", "ep.hazards.falling")))
    assert reply.kind == Kind.UNKNOWN
    assert "Blessures et traumas, Chute" in written(reply)[1]
    assert party.press("Léa", reply.buttons[0]).facts == {"rule": "ep.wounds"}


def test_a_question_about_another_game_gets_no_rule(party):
    reply = party.say("Léa", "comment marche la surprise dans les Indécises ?")
    assert reply.kind == Kind.UNKNOWN


def test_the_topics_open_their_entries_and_their_chapters(party):
    buttons = {button.label: button for button in party.say("Léa", "règles").buttons}
    assert party.press("Marc", buttons["Audace"]).facts == {"rule": "ep.moxie"}
    hazards = party.press("Marc", buttons["Environnements hostiles"])
    assert party.press("Marc", hazards.buttons[0]).facts == {"rule": "ep.hazards.falling"}


def test_the_line_that_settles_the_question_leads_and_the_rest_is_a_button(party):
    reply = party.say("Léa", "une porte de sas, ça a combien d'armure ?")
    assert written(reply)[0].startswith("Une porte de sas a 15 d’armure")
    assert written(reply)[-1] == "(Objets et structures, livre : Action et combat)"
    assert "béton" not in reply.text.plain()
    assert "béton" in party.press("Léa", reply.buttons[0]).text.plain()
    assert written(party.say("Léa", "et une vitre blindée ?"))[0].startswith("Une vitre en verre")


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("une chute de 12 mètres, ça fait combien ?", "3d10 + 4, pour 12 m"),
        ("une chute de 7 mètres, ça fait combien ?", "Une chute fait 1d10"),
        ("trois passes maintenues, c'est quel malus ?", "−30 aux autres tests"),
        ("aliénation ratée avec une marge de 47, combien de stress ?", "4 de stress"),
        ("avec 15 en INT, l'aliénation fait combien de stress ?", "L’aliénation est un test"),
        ("avec 55 de rép, je suis à quel niveau de réputation ?", "Niveau 3"),
    ],
)
def test_a_rate_is_applied_to_the_one_amount_that_it_takes(party, question, opening):
    assert written(party.say("Léa", question))[0].startswith(opening)


def test_the_manual_is_current():
    assert PAGE.read_text(encoding="utf-8") == current_page()
