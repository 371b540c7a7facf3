import pytest

from assistant.hearing.hints import hints_for
from assistant.hearing.homophones import respellings
from assistant.hearing.readings import Reading
from assistant.hearing.respelling import respelt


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
    ],
)
def test_words_that_sound_alike_are_proposed(context, written, meant):
    assert meant in proposed(written, context)


@pytest.mark.parametrize(
    ("text", "kept"),
    [("Esquive à moins 6", "6"), ("Kader est au sol", "au sol"), ("1d12 moins en", "moins en")],
)
def test_numbers_and_known_phrases_stay(context, text, kept):
    assert all(kept in rival for rival in proposed(text, context))


def test_the_model_can_refuse_a_homophone(context):
    readings = [Reading("un descend")]
    judged = respelt(
        readings, hints_for(context.roster), lambda texts: [0] + [-30] * len(texts[1:])
    )
    assert judged[0] == readings[0]


def test_a_winning_respelling_keeps_the_other_doubts(context):
    readings = [Reading("Lames moindis, 67"), Reading("Lames moindis, 77", -0.25)]
    first, second, *_ = respelt(
        readings,
        hints_for(context.roster),
        lambda texts: [0 if "moins 10," in text or "moindis" in text else -30 for text in texts],
    )
    assert (first.text, second.text) == ("Lames moins 10, 67", "Lames moins 10, 77")
    assert first.score - second.score == pytest.approx(0.25)
