import pytest

from assistant.understanding.lexicon.number_words import value_of, wordings_of
from assistant.understanding.lexicon.tokens import tokenize, with_digits
from locales import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_wording_up_to_a_hundred_is_read_back(language):
    for number in range(101):
        assert wordings_of(number, language)
        for wording in wordings_of(number, language):
            assert [token.number for token in tokenize(wording, language)] == [number]


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("soixante et onze", 71),
        ("quatre vingts dix", 90),
        ("cent un", 101),
        ("douze cents", 1200),
        ("deux mille et un", 2001),
        ("trois cent mille cinq cent quatre vingt un", 300_581),
        ("dix vingt", None),
        ("cent cent", None),
        ("cent zero", None),
        ("septante dix", None),
    ],
)
def test_french(words, value):
    assert value_of(words.split(), "fr") == value


def test_only_numbers_become_digits():
    assert with_digits("Un fusil, Lames soixante-dix.", "fr") == "Un fusil, Lames 70."
