import re

import pytest
from msgspec.structs import replace

from assistant.hearing import respelling
from assistant.hearing.hints import hints_for
from assistant.hearing.local.families import FAMILIES
from assistant.hearing.proposals import proposals
from assistant.transcripts import Transcript


def respelt(transcripts, hints, judge, family="whisper"):
    return respelling.respelt(transcripts, hints, judge, FAMILIES[family].trust)


def proposed(text, context):
    return [each.applied_to(text) for each in proposals(text, hints_for(context.roster))]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Escalade à moindis", "Escalade à moins 10"),
        ("Moi dit pour l'un, moi dit pour l'autre", "Moins 10 pour l'un, moins 10 pour l'autre"),
        ("un jet d'un faux sec", "un jet d'Infosec"),
        ("Tire un descend", "Tire un dé 100"),
        ("Jetir sur le Garde", "Je tire sur le Garde"),
        ("Kader, père, 9 points de vie", "Kader perd 9 points de vie"),
        ("Le Garde Mitra et Kader", "Le Garde mitraille Kader"),
        ("Foule auto sur le Garde", "Full auto sur le Garde"),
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
        ("Persuasion et non protocole", "Persuasion euh non, protocole"),
        ("Lance 3D si pour voir", "Lance 3D 6 pour voir"),
        ("Tire sur Cadère", "Tire sur Kader"),
        ("Tire en dé 8", "Tire un dé 8"),
        ("Je grimpe, j'ai d'Escalade", "Je grimpe, jet d'Escalade"),
    ],
)
def test_words_that_sound_alike_are_proposed(context, written, meant):
    assert meant.lower() in map(str.lower, proposed(written, context))


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Esquive à moins 6", "6"),
        ("Kader est au sol", "au sol"),
        ("Combien j'ai de blessures ?", "j'ai de blessure"),
        ("Jet de crédits", "de crédits"),
        ("C'était Perception et non Esquive", "et non"),
    ],
)
def test_numbers_and_known_phrases_stay(context, text, kept):
    assert all(kept in rival for rival in proposed(text, context))


@pytest.mark.parametrize("text", ["Un jet de d100", "Un lancer de dé 20", "Fais un test de dé 6"])
def test_one_die_is_not_doubled(context, text):
    assert not [rival for rival in proposed(text, context) if re.search(r"\b2 ?d", rival)]


@pytest.mark.parametrize(("text", "odds"), [("un descend", -30), ("Combien j'ai d'Audace ?", -10)])
def test_the_model_can_refuse_a_homophone(context, text, odds):
    transcripts = [Transcript(text)]
    judged = respelt(transcripts, hints_for(context.roster), lambda _, texts: [odds] * len(texts))
    assert judged[0] == transcripts[0]


def test_a_winning_respelling_keeps_the_other_doubts(context):
    transcripts = [Transcript("Lames moindis, 67"), Transcript("Lames moindis, 77", -0.25)]
    first, second, *_ = respelt(
        transcripts,
        hints_for(context.roster),
        lambda _, texts: [0 if "moins 10," in text else -90 for text in texts],
    )
    assert (first.text, second.text) == ("Lames moins 10, 67", "Lames moins 10, 77")
    assert first.score - second.score == pytest.approx(0.25)


def test_the_words_of_the_first_model_are_put_to_the_second(context):
    hints = replace(hints_for(context.roster), first_heard="Je cherche avec mon couteau.")
    text = "Je charge avec un bouton."
    assert "Je charge avec mon couteau." in [it.applied_to(text) for it in proposals(text, hints)]


def test_parakeet_is_overruled_on_spelling_more_readily_than_whisper(context):
    def best(family):
        heard, hints = [Transcript("Balance-moi un dessin.")], hints_for(context.roster)
        return respelt(heard, hints, lambda _, texts: [-15] * len(texts), family)[0].text

    assert best("parakeet_tdt") == "Balance-moi un dé 100."
    assert best("whisper") == "Balance-moi un dessin."


@pytest.mark.parametrize("text", ["", "?", "h", "12345678901234567890", "\\1 ( é" * 40, "你好 ½ ²"])
def test_any_text_can_be_respelt(context, text):
    judged = respelt([Transcript(text)], hints_for(context.roster), lambda _, it: [-1e4] * len(it))
    assert judged[0].text == text
