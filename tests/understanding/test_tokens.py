import pytest

from assistant.understanding.lexicon.tokens import fold, tokenize


def read(text, language="fr"):
    return [t.word if t.number is None or t.article else t.number for t in tokenize(text, language)]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Jet d’Esquive à −10", ["jet", "d", "esquive", "a", "-", 10]),
        ("quatre-vingt-dix neuf", [99]),
        ("septante-cinq, huitante, nonante-deux", [75, ",", 80, ",", 92]),
        ("zéro huit", [8]),
        ("vingt et un", [21]),
        ("trente et un malus", [30, "et", "un", "malus"]),
        ("moins un.", ["moins", 1, "."]),
        ("dix vingt", [10, 20]),
        ("2D10+6", [2, "d", 10, "+", 6]),
        ("deux dés de six", [2, "dé", "de", 6]),
        ("VOLx3 2xAST", ["vol", "x", 3, 2, "x", "ast"]),
        ("jsuis ds le sas merciii", ["je", "suis", "dans", "le", "sas", "merci"]),
        ("à 8h30", ["a", "8h30"]),
        ("/r@SouffleurBot 🎲 @Marc", ["/", "r", "marc"]),
    ],
)
def test_french(text, tokens):
    assert read(text) == tokens


def test_english_one_is_an_article_or_a_number():
    assert read("one helper, one hundred and five, minus one", "en") == (
        ["one", "helper", ",", 105, ",", "minus", 1]
    )


@pytest.mark.parametrize("text", ["3e", "3ème", "troisième"])
def test_ordinals(text):
    [token] = tokenize(text, "fr")
    assert (token.number, token.ordinal) == (3, True)


def test_tokens_keep_their_place():
    text = "Œil : soixante-dix-sept !"
    assert [text[t.start : t.end] for t in tokenize(text, "fr")] == (
        ["Œil", ":", "soixante-dix-sept", "!"]
    )


def test_accents_fold_however_they_were_typed():
    assert fold("RÉF") == fold("RE\u0301F") == "ref"
