"""Questions about the rules, and the commands around the rulebook.

Phrases give notions (`lexicon`), notions are clues to a rule (`clues`, `subject`), and the rule
says what the question's numbers stand for (`amounts`). Most messages are none of this, so all but
the set phrases is loaded at first need.
"""

from msgspec.structs import replace

from assistant.requests import Request
from assistant.requests.rulebook import AskRule, ListRules, Uncovered, Why
from assistant.understanding.context import Context
from assistant.understanding.questions.set_phrases import bare, pattern
from assistant.understanding.tokens import fold

_OPENING = 120  # Characters. Every command shows what it is within these.


def read_command(text: str, context: Context) -> Request | None:
    """House rules, the list of topics, « pourquoi ? », and what follows on from an answer."""
    language, last = context.roster.language, context.last_rule
    folded = fold(text[:_OPENING])
    if last is None and not pattern(language, "telltale").search(folded):
        return None
    words = bare(folded, language)
    if pattern(language, "house.name").search(words):
        from assistant.understanding.questions.house import read_house_rule

        return read_house_rule(text, context)
    why = pattern(language, "why").fullmatch(words)
    if last and (why or pattern(language, "detail").fullmatch(words)):
        return replace(last, detailed=True)
    if pattern(language, "topics").fullmatch(words):
        return ListRules()
    if why or pattern(language, "detail").fullmatch(words):
        roll = context.last_roll(None)
        return Why(roll.entry if roll else None)
    if pattern(language, "look_up").match(words):
        return read_question(text, context)
    if last and _carries_on(text, words, language):
        from assistant.understanding.questions.follow_up import read_follow_up

        return read_follow_up(text, last, context)
    return None


def read_question(text: str, context: Context, sure: bool = True) -> AskRule | Uncovered:
    """The rule that answers. Unless `sure` that this is a question, only on strong evidence."""
    from assistant.understanding.questions.subject import find_rule

    return find_rule(text, context, sure=sure)


def _carries_on(text: str, words: str, language: str) -> bool:
    opens = pattern(language, "carry_on").match(words)
    short = len(words.split()) <= (10 if "?" in text else 4)
    return bool(opens) and short and not pattern(language, "order").search(words)
