"""The table's house rules: their list, and the word that one was written down or struck out."""

from assistant.messages import Kind
from assistant.replies.rulebook.desk import Answer, Desk, capitalised, signed
from assistant.replies.speech import speakable
from assistant.replies.text import Span, Style, Text
from assistant.requests.rulebook import AddRuling, RemoveHouseRule, SetHouseSituation
from rules.games import GAMES


def confirm(request: SetHouseSituation | AddRuling | RemoveHouseRule, desk: Desk) -> Answer:
    hint = ""
    match request:
        case SetHouseSituation(key, value):
            line = desk.say("house.noted", rule=_situation(key, value, desk))
            hint = desk.say("house.applied", name=desk.name("situations", key))
        case AddRuling(text):
            line, hint = desk.say("ruling.noted", ruling=text), desk.say("ruling.not_applied")
        case RemoveHouseRule(name):
            line = desk.say("house.removed", name=desk.name("situations", name))
    written = Text.of(line, Span("\n" + hint if hint else "", Style.QUIET))
    return Answer(Kind.UPDATE, written, speakable(line, desk.language))


def list_house_rules(desk: Desk) -> Answer:
    situations = desk.settings.situations.items()
    lines = [f"• {capitalised(_situation(key, value, desk))}" for key, value in situations]
    lines += (f"{number}. {ruling}" for number, ruling in enumerate(desk.rulings, start=1))
    if not lines:
        return Answer(Kind.INFO, Text.of(desk.say("house.none")), desk.say.spoken("house.none"))
    text = Text.of(
        Span(desk.say("house.title"), Style.STRONG),
        *("\n" + line for line in lines),
        Span("\n" + desk.say("house.removal"), Style.QUIET),
    )
    return Answer(Kind.INFO, text, desk.say("house.count", count=len(lines)))


def _situation(key: str, value: int, desk: Desk) -> str:
    usual = GAMES[desk.game].terms.situations.get(key)
    name = desk.name("situations", key)
    if usual is None:
        return desk.say("worth.part", name=name, value=signed(value))
    wording = "house.changed_each" if usual.counted else "house.changed"
    return desk.say(wording, name=name, value=signed(value), usual=signed(usual.value))
