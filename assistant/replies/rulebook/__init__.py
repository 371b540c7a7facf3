"""The rulebook's answers. Their figures come from rules/, so that none can disagree with a roll."""

from assistant.messages import Kind
from assistant.replies.rulebook.answers import answer_rule, answer_uncovered, list_topics
from assistant.replies.rulebook.desk import Desk
from assistant.replies.rulebook.house import confirm, list_house_rules
from assistant.replies.rulebook.steps import explain
from assistant.replies.text import Text
from assistant.replies.words import Worded
from assistant.requests.rulebook import AskRule, ListHouseRules, ListRules, Uncovered, Why
from assistant.table.model.outcomes import Consulted

__all__ = ["Desk", "consult"]


def consult(readout: Consulted, desk: Desk) -> Worded:
    match readout.request:
        case AskRule() as ask:
            return answer_rule(ask, desk)
        case Uncovered() as uncovered:
            return answer_uncovered(uncovered, desk)
        case ListRules():
            return list_topics(desk)
        case ListHouseRules():
            return list_house_rules(desk)
        case Why():
            if readout.roll:
                return explain(readout.roll, desk)
            return Worded(Kind.UNKNOWN, Text.of(desk.say("why.no_roll")), desk.say("why.no_roll"))
        case change:
            return confirm(change, desk)
