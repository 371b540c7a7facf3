"""The table's house rules: their list, and the word that one was written down or struck out."""

from assistant.messages import Kind
from assistant.plain_text import capitalised
from assistant.replies.rulebook.figures import RuleWords
from assistant.replies.text import Text
from assistant.replies.words import Worded, lines, quiet, signed, strong
from assistant.requests.rulebook import AddRuling, RemoveHouseRule, SetHouseSituation
from assistant.rulebook.results import HouseRules
from rules.games import GAMES


def confirm(request: SetHouseSituation | AddRuling | RemoveHouseRule, said: RuleWords) -> Worded:
    hint = ""
    match request:
        case SetHouseSituation(key, value):
            line = said.say("house.noted", rule=_situation(key, value, said))
            hint = said.say("house.applied", name=said.words.name("situations", key))
        case AddRuling(text):
            line, hint = said.say("ruling.noted", ruling=text), said.say("ruling.not_applied")
        case RemoveHouseRule(name):
            line = said.say("house.removed", name=said.words.name("situations", name))
    return Worded(Kind.UPDATE, lines([line, quiet(hint)]), line)


def listing(found: HouseRules, said: RuleWords) -> Worded:
    situations = found.situations.items()
    rules = [f"• {capitalised(_situation(key, value, said))}" for key, value in situations]
    rules += (f"{number}. {ruling}" for number, ruling in enumerate(found.rulings, start=1))
    if not rules:
        return Worded(Kind.INFO, Text.of(said.say("house.none")), said.say.spoken("house.none"))
    text = lines([strong(said.say("house.title")), *rules, quiet(said.say("house.removal"))])
    return Worded(Kind.INFO, text, said.say("house.count", count=len(rules)))


def _situation(key: str, value: int, said: RuleWords) -> str:
    usual = GAMES[said.words.game].terms.situations.get(key)
    name = said.words.name("situations", key)
    if usual is None:
        return said.say("worth.part", name=name, value=signed(value))
    wording = "house.changed_each" if usual.counted else "house.changed"
    return said.say(wording, name=name, value=signed(value), usual=signed(usual.value))
