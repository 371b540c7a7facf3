"""Questions about the rules, and the commands around the rulebook.

Phrases give notions (`gist`), notions are clues to a rule (`clues`), past questions give a
second opinion (`leaning`), and the rule chosen (`subject`) says what the question's numbers stand
for (`amounts`). Most messages are none of this, so all but the set phrases is loaded at first need.
"""

from msgspec.structs import replace

from assistant.requests import Request
from assistant.requests.rulebook import AskRule, ListRules, Uncovered, Why
from assistant.understanding.context import Context
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.readers.rulebook.set_phrases import bare, pattern, spelt

_OPENING = 300  # Characters. Every command shows what it is within these.
_LONGEST_FOLLOW_UP = 10  # Words, with a question mark; without one, it takes fewer.
_LONGEST_UNMARKED_FOLLOW_UP = 4


def read_command(text: str, context: Context) -> Request | None:
    """House rules, the list of topics, « pourquoi ? », and what follows on from an answer."""
    language, last = context.roster.language, context.last_rule
    if last is None and not pattern(language, "telltale").search(fold(text[:_OPENING])):
        return None
    words = bare(spelt(text[:_OPENING]), language)
    if pattern(language, "house.name").search(words):
        from assistant.understanding.readers.rulebook.house import read_house_rule

        return read_house_rule(text, context)
    if pattern(language, "house.henceforth").match(words):
        from assistant.understanding.readers.rulebook.house import read_custom

        return read_custom(text, context)
    if any(pattern(language, key).fullmatch(words) for key in ("why", "detail")):
        if last:
            return replace(last, detailed=True)
        roll = context.last_roll(None)
        return Why(roll.entry if roll else None)
    if pattern(language, "topics").fullmatch(words):
        return ListRules()
    if pattern(language, "look_up").match(words):
        found = read_question(text, context)
        return found if isinstance(found, AskRule) else None  # « Règles du livre » is a setting.
    if last and _carries_on(text, words, language):
        from assistant.understanding.readers.rulebook.follow_up import read_follow_up

        return read_follow_up(text, last, context)
    return None


def read_question(text: str, context: Context, sure: bool = True) -> AskRule | Uncovered:
    """The rule that answers. Unless `sure` that this is a question, only on strong evidence."""
    from assistant.understanding.readers.rulebook.subject import find_rule

    asks = sure or pattern(context.roster.language, "asking").search(spelt(text[:_OPENING]))
    return find_rule(text, context, sure=bool(asks))


def _carries_on(text: str, words: str, language: str) -> bool:
    longest = _LONGEST_FOLLOW_UP if "?" in text else _LONGEST_UNMARKED_FOLLOW_UP
    opens = pattern(language, "carry_on").match(words) and len(words.split()) <= longest
    return bool(opens) and not pattern(language, "order").search(words)
