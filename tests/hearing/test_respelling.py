import re

import pytest

from assistant.hearing.hints import hints_for
from assistant.hearing.homophones import respellings
from assistant.hearing.respelling import respelt
from assistant.transcripts import Transcript


def proposed(text, context):
    return [each.applied_to(text) for each in respellings(text, hints_for(context.roster))]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Escalade à moindis", "Escalade à moins 10"),
        ("Moi dit pour l'un, moi dit pour l'autre", "Moins 10 pour l'un, moins 10 pour l'autre"),
        ("un jet d'un faux sec", "un jet d'Infosec"),
        ("Tire un descend", "Tire un dé 100"),
        ("Lames, Nyx-Med", "Lames, Nyx m'aide"),
        ("Marc est-ce qui va moins 10", "Marc Esquive à moins 10"),
        ("Perception, G80", "Perception, j'ai 80"),
        ("balance 4d28", "balance 4 dés de 8"),
        ("Lance de dés 10", "Lance 2d10"),
        ("Tu peux lancer de d6 ?", "Tu peux lancer 2d6 ?"),
        ("De traumas, ça donne quoi ?", "Deux traumas, ça donne quoi ?"),
        ("2d12 moins de, Souffleur.", "2d12 moins 2, Souffleur."),
        ("2d6 plus an.", "2d6 plus 1."),
        ("Lance de dédi", "Lance 2 dédi"),
        ("Lance 2 dédi", "Lance 2 dés 10"),
        ("À plus 10 et non, à plus 20", "À plus 10 euh non, à plus 20"),
        ("Tire en dé 8", "Tire un dé 8"),
        ("Je grimpe, j'ai d'Escalade", "Je grimpe, jet d'Escalade"),
    ],
)
def test_words_that_sound_alike_are_proposed(context, written, meant):
    assert meant in proposed(written, context)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Esquive à moins 6", "6"),
        ("Kader est au sol", "au sol"),
        ("Combien j'ai de blessures ?", "j'ai de blessures"),
        ("Combien j'ai d'Audace ?", "j'ai d'Audace"),
    ],
)
def test_numbers_and_known_phrases_stay(context, text, kept):
    assert all(kept in rival for rival in proposed(text, context))


@pytest.mark.parametrize("text", ["Un jet de d100", "Un lancer de dé 20", "Fais un test de dé 6"])
def test_one_die_is_not_doubled(context, text):
    assert not [rival for rival in proposed(text, context) if re.search(r"\b2 ?d", rival)]


def test_the_model_can_refuse_a_homophone(context):
    transcripts = [Transcript("un descend")]
    judged = respelt(
        transcripts, hints_for(context.roster), lambda texts: [0] + [-30] * len(texts[1:])
    )
    assert judged[0] == transcripts[0]


def test_a_winning_respelling_keeps_the_other_doubts(context):
    transcripts = [Transcript("Lames moindis, 67"), Transcript("Lames moindis, 77", -0.25)]
    first, second, *_ = respelt(
        transcripts,
        hints_for(context.roster),
        lambda texts: [0 if "moins 10," in text or "moindis" in text else -30 for text in texts],
    )
    assert (first.text, second.text) == ("Lames moins 10, 67", "Lames moins 10, 77")
    assert first.score - second.score == pytest.approx(0.25)
