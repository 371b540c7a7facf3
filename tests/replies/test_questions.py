import pytest

from assistant.requests import Choice, NotUnderstood, Question, Slot, Trouble
from assistant.requests.table import ChooseLanguage, Help


def among(*values):
    return tuple(Choice(value, Help()) for value in values)


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        (Question(Slot.TRAIT, choices=among("perception", "fray")), "Perception ou Esquive ?"),
        (Question(Slot.SCORE, who="Nyx", subject="moxie"), "Nyx a combien en Audace ?"),
        (Question(Slot.MODIFIER, choices=among(10, -10)), "+10 ou −10 ?"),
        (Question(Slot.AMOUNT, subject="damage"), "Combien de dégâts, armure déduite ?"),
        (
            Question(Slot.NUMBER, choices=among("bonus", "score", "die"), subject="45"),
            "45, c’est un bonus, le score ou le dé ?",
        ),
        (
            Question(Slot.CONFIRM, Help(), subject="Nyx, {Lames}."),
            "J’ai entendu : « Nyx, {Lames} ». C’est bien ça ?",
        ),
    ],
)
def test_questions(table, question, asked):
    assert table.ask("Léa", question).text.plain().replace("\u00a0", " ") == asked


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_slot_and_trouble_is_worded(table, language):
    table.ask("Léa", ChooseLanguage(language))
    for request in (*map(Question, Slot), *map(NotUnderstood, Trouble)):
        reply = table.ask("Léa", request)
        assert reply.text.plain().endswith(("?", ".")), request
        assert reply.speech, request
