import pytest
from msgspec.structs import replace

from assistant.requests import Chatter
from assistant.transcripts import Transcript
from assistant.understanding.context import Context, Role, Roster
from assistant.understanding.heard import choose
from assistant.understanding.reading import understand

CAST = (Role("Nyx", "Léa"), Role("Kader", "Marc"))
TABLE = Context(Roster(cast=CAST, traits=("perception", "fray")), addressed=False, game_master=True)
ORDER = "Kader, fais-moi une esquive à moins 20."


def overheard(text):
    return choose([[Transcript(text)]], TABLE).request


@pytest.mark.parametrize(
    "text",
    [
        f"Si vous ouvrez cette porte, ce sera à moins trente, je vous préviens. {ORDER}",
        f"{ORDER} Un jet de vapeur sort de la conduite à dix mètres devant vous.",
        f"Avec le moins 30, c'était perdu d'avance de toute façon. {ORDER}",
        f"Nyx range son pistolet et remonte sa capuche. {ORDER}",
        f"{ORDER} Mon dernier métro est à minuit quarante.",
        f"{ORDER} Le problème avec l'effet de surprise, c'est qu'il ne dure pas.",
        f"{ORDER} Ma perception de ce film a bien changé depuis.",
        f"S'il pleut demain, on jouera chez moi. {ORDER} Qui veut encore de la tarte aux pommes ?",
    ],
)
def test_an_order_is_found_among_other_turns(text):
    assert overheard(text) == understand(ORDER, TABLE) != Chatter()


@pytest.mark.parametrize(
    "text",
    [
        f"{ORDER} Non, laisse tomber.",
        "Kader, fais-moi une esquive, ah non, laisse tomber.",
        "Hier on a bien ri. Il m'a dit : « Kader, esquive. Fais-moi une esquive à moins 20. »",
    ],
)
def test_an_order_is_not_parted_from_what_cancels_it(text):
    assert overheard(text) == Chatter()


@pytest.mark.parametrize(
    "text",
    [
        f"{ORDER} Les autres ne doivent pas connaître le résultat.",
        f"Défense d'en parler aux joueurs. {ORDER}",
    ],
)
def test_a_secret_is_not_parted_from_its_order(text):
    assert overheard(text).secret


def test_an_option_weighed_aloud_is_no_attack():
    fight = replace(TABLE, speaker="Kader", fighters=("Kader", "Nyx"))
    assert (
        choose([[Transcript("Je pourrais tirer en rafale sur Nyx.")]], fight).request == Chatter()
    )


def test_two_turns_of_talk_make_no_order():
    first = "On tire les rois chez moi dimanche, si ça vous dit."
    assert overheard(f"{first} Ma mère voulait que je fasse médecine, et me voilà.") == Chatter()


@pytest.mark.parametrize(
    "text", [f"{ORDER} Tu es surpris et tu es au sol.", "Kader, le mur s'effondre. Jet d'Esquive."]
)
def test_a_sentence_that_completes_an_order_is_kept(text):
    assert overheard(text) == understand(text, TABLE) not in (Chatter(), overheard(ORDER))


@pytest.mark.parametrize(
    "text",
    [
        "Le tireur est à deux cents mètres, Kader, esquive à moins 20.",
        "Kader, un jet d'esquive à moins 20, tu n'as rien sous la main.",
        "Je vais te demander un jet d'esquive à moins 20, Kader.",
    ],
)
def test_an_order_is_found_in_its_story(text):
    assert overheard(text).attempts == overheard(ORDER).attempts
