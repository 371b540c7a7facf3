"""The commands of `templates/rulebook.toml`. Each must be the whole message."""

from msgspec.structs import replace

from assistant.requests import Request
from assistant.requests.rulebook import (
    AddRuling,
    AskRule,
    ListBooks,
    ListHouseRules,
    ListRules,
    RemoveBook,
    Why,
)
from assistant.understanding import templates
from assistant.understanding.context import Context
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence

_LONGEST_FOLLOW_UP = 12  # Tokens, with a question mark; without one, it takes fewer.
_LONGEST_UNMARKED_FOLLOW_UP = 4
_MARKS = ' \t\n\xa0:;,.="«“'
_COURTESY = Sense.FILLER | Sense.THANKS | Sense.WAKE | Sense.HESITATION | Sense.GREETING
_ORDERS = Sense.ROLL | Sense.ODDS | Sense.DIE | Sense.DECLARED
_PLAIN: dict[str, Request] = {
    "topics": ListRules(),
    "house_rules": ListHouseRules(),
    "books": ListBooks(),
}


def command_in(sentence: Sentence) -> Request | None:
    matches = filter(_is_whole, templates.find("rulebook", sentence))
    return next(filter(None, (_request(found, sentence.context) for found in matches)), None)


def _is_whole(found: templates.Found) -> bool:
    sentence, span = found.sentence, found.tokens
    around = (
        p for p in sentence.pieces if p.tokens.stop <= span.start or span.stop <= p.tokens.start
    )
    return all(p.among(_COURTESY) or not sentence.words(p)[:1].isalnum() for p in around)


def _request(found: templates.Found, context: Context) -> Request | None:
    text, last = found.sentence.text, context.last_rule
    body = found.text("text").lstrip(_MARKS).rstrip(_MARKS + "!?»”")
    match found.name:
        case "why" if last:
            return replace(last, detailed=True)
        case "why":
            roll = context.last_roll(None)
            return Why(roll.entry if roll else None)
        case "remove_book":
            return RemoveBook(body)
        case "look_up" | "search":
            return _look_up(found.name, body, context)
        case "carry_on":
            return _carried_on(found.sentence)
        case "polite_removal" | "removal" | "dictation" | "custom":
            wonders = text.rstrip().endswith("?") and found.name != "polite_removal"
            return None if wonders else _house_rule(found.name, body, context)
    return _PLAIN[found.name]


def _look_up(command: str, subject: str, context: Context) -> Request | None:
    from assistant.understanding.readers.rulebook.features import read
    from assistant.understanding.readers.rulebook.subject import find_rule, search_for

    if command == "search":
        return search_for(read(subject, context))
    found = find_rule(subject, context)
    return found if isinstance(found, AskRule) else None  # « Règles du livre » is a setting.


def _carried_on(sentence: Sentence) -> Request | None:
    longest = _LONGEST_FOLLOW_UP if "?" in sentence.text else _LONGEST_UNMARKED_FOLLOW_UP
    last = sentence.context.last_rule
    if last is None or len(sentence.tokens) > longest or sentence.has(_ORDERS):
        return None
    from assistant.understanding.readers.rulebook.follow_up import read_follow_up

    return read_follow_up(sentence.text, last, sentence.context)


def _house_rule(command: str, body: str, context: Context) -> Request | None:
    from assistant.understanding.readers.rulebook import house
    from assistant.understanding.readers.rulebook.features import read

    if command == "custom":  # Said of a character or a skill, « chez nous… » is no rule.
        features = read(body, context)
        return None if features.people or features.traits else house.situation_in(body, context)
    if command != "dictation":
        return house.removal_of(body, context)
    return (house.situation_in(body, context) or AddRuling(body)) if body else ListHouseRules()
