import pytest
from msgspec.structs import replace

from assistant.hearing.hints import hints_for
from assistant.hearing.local.fusion import Fusion


@pytest.fixture
def score(context):
    def scored(text, language="fr", whole=True):
        hints = hints_for(replace(context.roster, language=language))
        return Fusion(hints, per_letter=0).score(text, whole=whole)

    return scored


@pytest.mark.parametrize(
    ("language", "usual", "odd"),
    [
        ("fr", "Kader perd 9 points de vie.", "Kader père 9 points de vie."),
        ("fr", "Jet d'Escalade à -10", "J'ai d'Escalade à moi 10"),
        ("fr", "Jet d'armes à rayons", "Jet d'armes à rayures"),
        ("en", "Kader takes 4 damage.", "Kader tax 4 damage."),
    ],
)
def test_what_a_table_says_gains_on_what_sounds_like_it(score, language, usual, odd):
    assert score(usual, language) > score(odd, language) + 1


def test_only_the_sound_tells_numbers_apart(score):
    said = [score(f"J'ai fait {it}") for it in ("33", "67", "soixante-sept", "septante-quatre")]
    assert max(said) - min(said) < 0.1


def test_capitals_and_commas_are_no_matter(score):
    assert score("Kader, Esquive à -20 !") == pytest.approx(score("kader esquive à moins 20"), 1e-3)


def test_a_word_that_is_begun_is_judged_by_what_it_may_become(score):
    assert score("Jet de Percep", whole=False) > score("Jet de Percip", whole=False) + 1


@pytest.mark.parametrize("text", ["Kader, jet d'armes à rayons à moins dix-sept.", "你好 ½ 1234"])
def test_no_word_makes_a_text_likelier(score, text):
    words = text.replace(",", "").split()
    scores = [score(" ".join(words[:length]), whole=False) for length in range(len(words) + 1)]
    assert scores == sorted(scores, reverse=True)
