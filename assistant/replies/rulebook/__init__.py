"""The rulebook's answers. Their figures come from rules/, so that none can disagree with a roll."""

from assistant.messages import Kind
from assistant.replies.rulebook.answers import answer_rule, answer_uncovered, list_topics
from assistant.replies.rulebook.desk import Answer, Desk
from assistant.replies.rulebook.house import confirm, list_house_rules
from assistant.replies.rulebook.steps import why
from assistant.replies.text import Text
from assistant.requests.rulebook import (
    AskRule,
    ListHouseRules,
    ListRules,
    RulebookRequest,
    Uncovered,
    Why,
)

__all__ = ["Answer", "Desk", "answer", "why"]


def answer(request: RulebookRequest, desk: Desk) -> Answer:
    """A change to the house rules is worded once stored. `Why` here has no roll to explain."""
    match request:
        case AskRule():
            return answer_rule(request, desk)
        case Uncovered():
            return answer_uncovered(request, desk)
        case ListRules():
            return list_topics(desk)
        case ListHouseRules():
            return list_house_rules(desk)
        case Why():
            return Answer(Kind.UNKNOWN, Text.of(desk.say("why.no_roll")), desk.say("why.no_roll"))
        case _:
            return confirm(request, desk)
