"""Kinds of sentence that are easy to read wrongly, each with the reading that is right."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import limits
from assistant.messages import Kind, Standing
from assistant.requests import Chatter, NotUnderstood, Trouble
from assistant.understanding.context import Context, Role, Roster
from assistant.understanding.explain import explain
from assistant.understanding.reading import understand


def rolled(reply):
    return [(t["character"], t["score"], t["modifier"]) for t in reply.facts.get("tests", ())]


@pytest.mark.parametrize(
    ("player", "text", "tests"),
    [
        # Words of the story that are also skills.
        ("Chloé", "J'utilise mon intuition pour lire ses gestes, Kinésique", [("Solène", 68, 0)]),
        ("Marc", "je sors ma lame, esquive +10", [("Kader", 60, 10)]),
        ("Hugo", "Le garde fouille Kader, Perception du garde", [("Garde", 45, 0)]),
        ("Léa", "Perception +20, en vitesse", [("Nyx", 55, 20)]),
        # Who rolls, who helps, who is only the target.
        ("Hugo", "le garde tire sur Nyx, Esquive", [("Nyx", 48, 0)]),
        ("Hugo", "Solène, le garde te regarde, Kinésique", [("Solène", 68, 0)]),
        ("Hugo", "je demande un jet de Perception à Kader", [("Kader", 41, 0)]),
        ("Hugo", "Kader aide Solène pour sa Persuasion", [("Solène", 74, 10)]),
        ("Chloé", "Persuasion contre le garde", [("Solène", 74, 0)]),
        ("Léa", "Infosec, tout le monde m'aide", [("Nyx", 70, 20)]),
        ("Léa", "Infosec avec l'aide de deux potes", [("Nyx", 70, 20)]),
        ("Hugo", "Persuasion pour Solène, aidée par Nyx, et Kader.", [("Solène", 74, 20)]),
        ("Léa", "Infosec à trois", [("Nyx", 70, 20)]),
        # What is said of one character stays with that one.
        ("Marc", "je tire sur le garde qui est au sol, Armes cinétiques", [("Kader", 72, 0)]),
        ("Marc", "je ramasse le pistolet au sol, Armes cinétiques", [("Kader", 72, 0)]),
        ("Hugo", "Nyx Perception, Kader Esquive à -10", [("Nyx", 55, 0), ("Kader", 60, -10)]),
        ("Hugo", "Esquive pour Nyx à -10 et Kader à +10", [("Nyx", 48, -10), ("Kader", 60, 10)]),
        ("Léa", "Perception du garde contre mon Infiltration", [("Nyx", 58, 0), ("Garde", 45, 0)]),
        # Numbers and their reasons.
        ("Léa", "Perception difficile (-10)", [("Nyx", 55, -10)]),
        ("Léa", "perception à -10 surpris", [("Nyx", 55, -20)]),
        ("Léa", "Perception à moins dix en plus", [("Nyx", 55, -10)]),
        ("Léa", "Perception ni surprise ni distraite", [("Nyx", 55, 0)]),
        ("Léa", "Infosec, j'ai déjà raté deux fois", [("Nyx", 70, -20)]),
        ("Léa", "je remplace Programmation par Infosec", [("Nyx", 70, -30)]),
        # A guest's language.
        ("Léa", "roll Perception at -10, surprised", [("Nyx", 55, -20)]),
    ],
)
def test_who_rolls_what(party, player, text, tests):
    assert rolled(party.say(player, text)) == tests


@pytest.mark.parametrize(
    ("player", "text", "answer", "tests"),
    [
        ("Léa", "jet de vol à -10", "Volonté", [("Nyx", 16, -10)]),
        ("Léa", "Perception ou Infosec à +10", "la deuxième", [("Nyx", 70, 10)]),
        ("Léa", "Perception avec un malus", "vingt", [("Nyx", 55, -20)]),
        ("Léa", "Perception, modif 20", "un malus", [("Nyx", 55, -20)]),
        ("Léa", "Perception -10, 47", "mon score", [("Nyx", 47, -10)]),
        ("Léa", "Perception en prenant mon temps", "deux minutes", [("Nyx", 55, 20)]),
        ("Chloé", "Kader est blessé, Perception", "moi", [("Solène", 63, 0)]),
        ("Hugo", "Perception à -10 pour repérer le garde", "Nyx", [("Nyx", 55, -10)]),
        ("Léa", "Infiltration contre Perception", "le garde", [("Nyx", 58, 0), ("Garde", 45, 0)]),
    ],
)
def test_a_doubt_is_one_question_that_outlives_a_restart(party, player, text, answer, tests):
    assert party.say(player, text).kind is Kind.QUESTION
    party.say("Marc", "jet d'Esquive")
    party.restart()
    assert rolled(party.say(player, answer)) == tests


def test_odds_can_be_varied_then_rolled(party):
    party.say("Léa", "quelles sont mes chances en Perception ?")
    assert party.say("Léa", "et à -20 ?").facts["chance"] == pytest.approx(0.36)
    reply = party.say("Léa", "vas-y, lance")
    assert (reply.kind, rolled(reply)) == (Kind.TEST, [("Nyx", 55, -20)])


@pytest.mark.parametrize(("goal", "chance"), [("10+", 6), ("entre 6 et 8", 16), ("plus de 10", 3)])
def test_goals_for_dice(party, goal, chance):
    reply = party.say("Léa", f"chances de faire {goal} avec 2d6 ?")
    assert reply.facts["chance"] == pytest.approx(chance / 36)


def test_same_again_keeps_the_situation_but_not_what_was_personal(party):
    party.say("Hugo", "Perception de Nyx à -10, deuxième essai, avec une blessure")
    assert rolled(party.say("Hugo", "pareil pour Kader")) == [("Kader", 41, -10)]
    assert rolled(party.say("Chloé", "moi aussi")) == [("Solène", 63, -10)]


def test_own_words(party):
    party.say("Hugo", "quand je dis scan, c'est Perception")
    party.say("Marc", "mon tir, c'est Armes cinétiques +10")
    assert rolled(party.say("Léa", "scan à -10")) == [("Nyx", 55, -10)]
    assert rolled(party.say("Marc", "lance mon tir à -20")) == [("Kader", 72, -10)]


def test_a_gm_who_types_for_everyone_makes_their_characters(table):
    def say(text):
        return table.say("Hugo", text, standing=Standing.HOST)

    say("nouveau personnage Nyx : Perception 55")
    say("Inès joue Iris")
    say("Iris a 63 en Perception")
    say("Zed a 40 en Perception")
    assert say("jet de Perception").kind is Kind.QUESTION
    assert rolled(say("Nyx, Inès et Zed")) == [("Nyx", 55, 0), ("Iris", 63, 0), ("Zed", 40, 0)]


@pytest.mark.parametrize("text", ["le garde s'enfuit", "retire le garde du combat"])
def test_leaving_a_fight_keeps_the_character(party, text):
    party.say("Hugo", "initiative pour Nyx et le garde", dice=[1, 10])
    assert party.say("Hugo", text).text.plain() == "Garde quitte le combat."
    assert list(party.state.fight.initiatives) == ["Nyx"]
    assert "Garde" in party.state.characters


def test_a_gm_can_put_a_character_down(party):
    party.say("Hugo", "je joue Orphée")
    party.say("Hugo", "je ne joue plus Orphée")
    assert party.say("Hugo", "jet de Perception").kind is Kind.QUESTION


def test_denying_a_retry_keeps_its_die(party):
    party.say("Léa", "Perception", dice=[90])
    party.say("Léa", "je réessaie", dice=[50])
    [test] = party.say("Léa", "non, c'est pas un nouvel essai").facts["tests"]
    assert (test["roll"], test["modifier"]) == (50, 0)


@pytest.mark.parametrize("text", ["je me cache, Infiltration", "un passage secret ? Perception !"])
def test_a_hiding_place_is_no_secret_roll(party, text):
    reply = party.say("Léa", text)
    assert (reply.kind, reply.secret) == (Kind.TEST, None)


@pytest.mark.parametrize(
    "text",
    [
        "si j'ai pas la compétence sur ma fiche, je lance sous quoi ?",
        "ça fait quoi si mon perso tombe par terre",
        "j'ai combien en Perception ?",
        "est-ce que je suis blessée ?",
        "ne lance pas encore l'Esquive",
        "Perception pour Bob",
        "Bob a 63 en Perception",
        "le robot prend 5 dégâts",
        "retire mon perso du combat",
        "l'initiative c'est décroissant ou croissant",
    ],
)
def test_nothing_is_rolled_or_changed_by(party, text):
    assert party.say("Léa", text).kind in {Kind.RULE, Kind.INFO, Kind.UNKNOWN}


@pytest.mark.parametrize(
    "text",
    [
        "Kader a 72 en Armes cinétiques",
        "je fais médecine depuis deux ans",
        "je fais une recherche sur le sujet",
        "il faut lancer Perception pour ça",
        "Esquive à -20, c'est abusé",
        "on fait un jet de Perception ?",
        "passe-moi un d10",
    ],
)
def test_overheard_talk_gets_silence(party, text):
    assert party.say("Marc", text, addressed=False).kind is Kind.SILENCE


@pytest.mark.parametrize(
    "text",
    [
        "Kader. Esquive. Euh... à moins vingt.",
        "Passe-moi les chips. Kader, Esquive à moins vingt. Il est dix heures ?",
        "Kader, Esquive à moins vingt. Mais non Léa, l'aide c'est plus dix par personne.",
    ],
)
def test_an_order_is_picked_out_of_other_talk(party, text):
    assert rolled(party.say("Hugo", text, addressed=False)) == [("Kader", 60, -20)]


def test_an_overheard_correction_must_come_at_once(party):
    party.say("Léa", "jet de Perception à -10")
    assert rolled(party.say("Léa", "non, à -20", addressed=False)) == [("Nyx", 55, -20)]
    party.now += 16
    assert party.say("Léa", "non, à -30", addressed=False).kind is Kind.SILENCE


@pytest.mark.parametrize(
    "text",
    [
        "jet de Perception à -10, surpris",
        "jet de Crochetage",
        "Infiltration contre Perception du garde",
        "tout le monde, Esquive",
        "2d10+6",
        "jet de per",
        "quelles sont mes chances en Esquive ?",
        "on s'y met à cinq, ça donne quoi ?",
        "aide",
        "blabla",
    ],
)
def test_our_own_replies_cause_nothing(party, text):
    reply = party.say("Léa", text)
    for echo in (reply.text.plain(), reply.speech):
        assert party.say("Léa", echo, addressed=False).kind is Kind.SILENCE, echo


def test_a_message_past_the_limits_is_refused():
    for text in ("a" * (limits.MESSAGE_CHARACTERS + 1), "Perception" + " -10" * 100):
        assert understand(text, Context()) == NotUnderstood(Trouble.TOO_LONG)
        assert understand(text, Context(addressed=False)) == Chatter()


PARTS = ["à -10", "surpris", "difficile", "avec 2 assistants", "j'ai fait 47", "pour Kader"]
TABLE = Context(Roster(cast=(Role("Nyx"), Role("Kader"))), speaker="Nyx")


@given(st.permutations([*PARTS, "jet de Perception"]))
def test_the_order_of_the_pieces_does_not_matter(parts):
    [attempt] = understand(", ".join(parts), TABLE).attempts
    modifiers = {(m.situation, m.count, m.value) for m in attempt.check.modifiers}
    assert (attempt.who, attempt.check.traits, attempt.check.declared) == (
        "Kader",
        ("perception",),
        47,
    )
    assert modifiers == {
        ("", 1, -10),
        ("surprised", 1, None),
        ("hard", 1, None),
        ("helpers", 2, None),
    }


def test_explain_shows_the_pieces_and_the_reading():
    lines = explain("jé d'eskive, pas surpris", Context()).splitlines()
    assert [line.split(maxsplit=1) for line in lines[2:6:3]] == [
        ["eskive", "trait=fray (guessed)"],
        ["surpris", "situation=surprised (denied)"],
    ]
    assert '"traits": ["fray"]' in lines[-1]
