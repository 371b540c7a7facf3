"""A number to reach that is a non-player character's figure stays hidden."""

import pytest

from assistant.requests.table import ExportRecord


@pytest.mark.parametrize(
    ("order", "figure"),
    [
        ("j'attaque l'ogre à la rapière", "11"),
        ("Discrétion contre la Perception passive de l'ogre", "9"),
    ],
)
def test_the_steps_of_a_roll_leave_it_out(fifth, order, figure):
    fifth("Léa", order, 2)
    steps = fifth("Léa", "pourquoi ?")
    assert "Le dé donne 2" in steps
    assert figure not in steps


def test_the_steps_give_a_difficulty_that_was_said(fifth):
    fifth("Léa", "Discrétion DD 17", 2)
    assert "17" in fifth("Léa", "pourquoi ?")


def exported_cells(table):
    """Of the last line of the record."""
    document = table.ask("Léa", ExportRecord("csv")).document
    return document.content.decode().splitlines()[-1].split(";")


def test_the_die_is_not_told_beside_the_total_of_a_non_player_character(fifth, table):
    fifth("Hugo", "Discrétion de Lyra contre Perception de l'ogre", 5, 17)
    steps = fifth("Léa", "pourquoi ?")
    assert "Le dé donne 5" in steps
    assert "17" not in steps
    assert "16" in exported_cells(table)
    assert "17" not in exported_cells(table)


def test_no_die_and_no_score_are_made_up_for_a_declared_total(fifth, table):
    fifth("Léa", "Discrétion, 19 au total, DD 15")
    steps = fifth("Léa", "pourquoi ?")
    assert "Le total est de 19" in steps
    assert "Score" not in steps
    assert "dé annoncé" not in steps
    assert not {"8", "11"} & set(exported_cells(table))
