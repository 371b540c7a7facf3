"""The table's house rules: their list, and the word that one was written down or struck out."""

from assistant.messages import Kind
from assistant.replies.rulebook.desk import Desk
from assistant.replies.text import Text
from assistant.replies.words import Worded, capitalised, lines, quiet, signed, strong
from assistant.requests.rulebook import AddRuling, RemoveHouseRule, SetHouseSituation
from rules.games import GAMES


def confirm(request: SetHouseSituation | AddRuling | RemoveHouseRule, desk: Desk) -> Worded:
    hint = ""
    match request:
        case SetHouseSituation(key, value):
            line = desk.say("house.noted", rule=_situation(key, value, desk))
            hint = desk.say("house.applied", name=desk.situation(key))
        case AddRuling(text):
            line, hint = desk.say("ruling.noted", ruling=text), desk.say("ruling.not_applied")
        case RemoveHouseRule(name):
            line = desk.say("house.removed", name=desk.situation(name))
    return Worded(Kind.UPDATE, lines([line, quiet(hint)]), line)


def list_house_rules(desk: Desk) -> Worded:
    situations = desk.settings.situations.items()
    rules = [f"• {capitalised(_situation(key, value, desk))}" for key, value in situations]
    rules += (f"{number}. {ruling}" for number, ruling in enumerate(desk.rulings, start=1))
    if not rules:
        return Worded(Kind.INFO, Text.of(desk.say("house.none")), desk.say.spoken("house.none"))
    text = lines([strong(desk.say("house.title")), *rules, quiet(desk.say("house.removal"))])
    return Worded(Kind.INFO, text, desk.say("house.count", count=len(rules)))


def _situation(key: str, value: int, desk: Desk) -> str:
    usual = GAMES[desk.game].terms.situations.get(key)
    name = desk.situation(key)
    if usual is None:
        return desk.say("worth.part", name=name, value=signed(value))
    wording = "house.changed_each" if usual.counted else "house.changed"
    return desk.say(wording, name=name, value=signed(value), usual=signed(usual.value))
