"""Budgets for right and wrong replies, on sentences that models wrote and labelled.

No single sentence is demanded, so a wrong reply can be traded for a question.
"""

import pytest

from tools.corpus import FROZEN
from tools.score import Grade, graded, tally

# For each group, the least that must be right and the most that may be wrong, in per cent.
BUDGETS = {
    "fr cases": (96, 1.2),
    "en cases": (93, 1.8),
    "evening cases": (91.5, 1.7),
    "spoken cases": (98, 1),
    "rules cases": (90.5, 5.5),
    "fr requests": (85, 2.6),
    "en requests": (90, 3),
    "fr secrets": (94, 3),
    "en secrets": (91, 0),
    "fr suppose": (94, 6),
    "fr talk": (96, 4),
    "fr unserved": (96, 4),
    "en unserved": (97, 3),
}


@pytest.fixture(scope="module")
def groups():
    return tally(graded(FROZEN))


@pytest.mark.slow
@pytest.mark.parametrize("group", BUDGETS)
def test_frozen_sentences_are_within_budget(groups, group):
    right, wrong = (
        100 * groups[group][it] / groups[group].total() for it in (Grade.RIGHT, Grade.WRONG)
    )
    assert right >= BUDGETS[group][0]
    assert wrong <= BUDGETS[group][1]
