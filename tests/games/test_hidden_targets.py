"""A number to reach that is a non-player character's figure stays hidden."""

import pytest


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
