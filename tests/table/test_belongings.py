"""Things picked up, handed over and looked for, and gear given in a sentence."""

import pytest

from assistant.messages import Kind
from assistant.replies.questions import asking
from assistant.replies.words import Words
from assistant.requests import Choice, Question, Slot
from assistant.requests.campaign import Count
from assistant.requests.characters import WriteSheet
from rules import dice
from rules.sheet import Sheet, Weapon

ARMOUR = {"energy_armour": 6, "kinetic_armour": 8}


def said(table, player, words, **options):
    return table.say(player, words, **options).text.plain().replace("\xa0", " ")


def held(table, who):
    return {name: it.value for name, it in table.state.sheets[who].counters.items() if it.value}


@pytest.mark.parametrize(
    ("words", "items"),
    [
        ("je ramasse une clé en os", {"Clé en os": 1}),
        ("je ramasse le masque à gaz", {"Masque à gaz": 1}),
        ("je ramasse une trousse de soins et 2 fioles", {"Trousse de soins": 1, "Fioles": 2}),
        ("je ramasse la corde du Garde et un badge", {"Corde": 1, "Badge": 1}),
        ("j'ai revendu le collier, ça me rapporte 700 crédits", {"credits": 700}),
        ("j'ai 40 $", {"Dollars": 40}),
        ("je prends l'ascenseur", {}),
    ],
)
def test_what_is_picked_up_keeps_its_whole_name(party, words, items):
    party.say("Léa", words)
    assert held(party, "Nyx") == items


def test_a_thing_is_in_one_place(party):
    party.say("Léa", "je ramasse la clé en os")
    party.say("Léa", "je la file à Kader")
    assert "Kader" in said(party, "Chloé", "qui a la clé ?")
    assert "Nyx" not in said(party, "Chloé", "qui a la clé ?")
    party.say("Hugo", "la clé c'est Solène qui l'a")
    assert [held(party, who) for who in ("Nyx", "Kader", "Solène")] == [{}, {}, {"Clé en os": 1}]


def test_a_plural_is_all_that_one_has(party):
    party.ask("Léa", Count((None,), "Rations", 4))
    party.say("Léa", "je donne mes rations à Kader")
    assert (held(party, "Nyx"), held(party, "Kader")) == ({}, {"Rations": 4})


@pytest.mark.parametrize(
    ("words", "after"),
    [
        ("j'achète un traceur à 1000 crédits", {"credits": 4000, "Traceur": 1}),
        ("j'achète 2 fioles à 100 crédits pièce", {"credits": 4800, "Fioles": 2}),
    ],
)
def test_a_price_is_paid(party, words, after):
    party.say("Léa", "j'ai 5000 crédits")
    party.say("Léa", words)
    assert held(party, "Nyx") == after


def test_what_the_party_finds_goes_to_one_of_them(party):
    reply = party.say("Hugo", "vous trouvez une mallette")
    assert reply.kind is Kind.QUESTION
    party.press("Hugo", reply.buttons[1])
    assert [held(party, who) for who in ("Nyx", "Kader")] == [{}, {"Mallette": 1}]


def test_a_weapon_changes_sheets_and_is_listed(party):
    rifle = Weapon("Fusil à pompe", "kinetic_weapons", dice.parse("3d10"))
    party.ask("Marc", WriteSheet(None, Sheet(ARMOUR, weapons=(rifle,))))
    assert "Armure cinétique 8, Fusil à pompe" in said(party, "Marc", "j'ai quoi sur moi ?")
    party.say("Marc", "je donne mon fusil à Nyx")
    assert [party.state.sheets[who].weapons for who in ("Kader", "Nyx")] == [(), (rifle,)]


def test_a_player_learns_nothing_of_what_the_guard_carries(party):
    party.ask("Hugo", Count(("Garde",), "Clé du coffre", 1), private=True)
    party.ask("Hugo", WriteSheet("Garde", Sheet(ARMOUR)), private=True)
    for words in ("qui a la clé ?", "c'est quoi l'armure du Garde ?", "je ramasse la clé"):
        reply = party.say("Léa", words)
        assert reply.secret is None
        assert not {"coffre", "8"} & set(reply.text.plain().split())
    assert "8" not in said(party, "Hugo", "c'est quoi l'armure du Garde ?")
    assert "coffre" not in said(party, "Hugo", "Kader ramasse la clé")


@pytest.mark.parametrize(
    "words", ["armure 6/8", "j'ai une veste blindée 6/8", "mon armure passe à 6/8"]
)
def test_armour_in_few_words(party, words):
    party.say("Léa", words)
    assert ARMOUR.items() <= party.state.sheets["Nyx"].scores.items()


@pytest.mark.parametrize(
    "words",
    [
        "Moi c'est Victor, un mineur de 52 ans. SOM 25, Esquive 40, Escalade 50",
        "je joue Victor, ancien soldat : SOM 25, Esquive 40, Escalade 50",
        "je serai Victor, SOM 25, Esquive 40, Escalade 50",
    ],
)
def test_a_character_and_its_sheet_in_one_sentence(party, words):
    assert "pas su lire" not in said(party, "Zoé", words)
    assert party.state.sheets["Victor"].scores == {"som": 25, "fray": 40, "climbing": 50}
    assert party.state.players["Zoé"].character == "Victor"


def test_several_things_asked_at_once(party):
    party.say("Léa", "j'ai 5 rations")
    text = said(party, "Léa", "il me reste combien de PV et de rations ?")
    assert "indemne" in text
    assert "Rations 5" in text


def test_a_doubt_says_what_would_be_done():
    choice = Choice("counter", Count(("Nyx",), "Corde", 1, relative=True))
    text = asking(Question(Slot.INTENT, choices=(choice,)), Words("fr", "eclipse_phase"))
    assert text.replace("\xa0", " ") == "Je dois noter « Corde +1 » pour Nyx ?"


def test_one_gets_more_than_each(party):
    party.say("Hugo", "3 Rez chacun, plus 1 pour Nyx")
    assert [held(party, who) for who in ("Nyx", "Kader")] == [{"rez": 4}, {"rez": 3}]


def test_a_remark_in_brackets_asks_for_nothing(party):
    words = "Nyx appelle un ami. (Je peux tenter de tirer une faveur, Hugo ?)"
    assert party.say("Léa", words).kind is not Kind.ERROR


def test_what_a_gift_is_for_is_not_counted(party):
    party.say("Léa", "j'ai 900 crédits")
    party.say("Léa", "je donne 500 crédits à Kader pour qu'il achète les plans")
    assert held(party, "Kader") == {"credits": 500}
