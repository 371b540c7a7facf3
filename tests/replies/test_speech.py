import pytest

from assistant.replies.speech import speakable


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Perception à −10", "Perception à moins 10"),
        ("Perception à -10, +20", "Perception à moins 10, plus 20"),
        ("demi-Esquive de X-9", "demi-Esquive de X-9"),
        ("🎲 00, puis 07", "double zéro, puis 7"),
        ("2d6+3 et d100", "2 dé 6 plus 3 et dé 100"),
        ("SOM × 3", "Somatique fois 3"),
        ("1 blessure, 1 trauma", "une blessure, 1 trauma"),
        ("21 blessures, 81 minutes, 11 valeurs", "20 et une blessures, 80 une minutes, 11 valeurs"),
        ("48,2\u00a0%", "48 virgule 2 pour cent"),
        ("Nyx · Lames (au sol)\nSuite", "Nyx, Lames, au sol. Suite"),
        ("<b>*Nyx*</b> [[a]]", "b Nyx b, a"),
    ],
)
def test_french(written, spoken):
    assert speakable(written, "fr") == spoken


def test_english():
    assert speakable("2d10−1: 48.2%", "en") == "2 dee 10 minus 1: 48 point 2 per cent"
