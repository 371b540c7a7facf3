"""Questions about the rules, and the commands around the rulebook.

A question's words give notions (`features`), fitted weights choose an entry (`index`, `subject`),
and the entry says what the question's numbers stand for (`amounts`). Most messages are none of
this, so all but the commands is loaded at first need.
"""

from assistant.requests.rulebook import AskRule, Uncovered
from assistant.understanding.context import Context


def read_question(text: str, context: Context) -> AskRule | Uncovered:
    """The entry that answers a sentence, taken to be a question about the rules."""
    from assistant.understanding.readers.rulebook.subject import find_rule

    return find_rule(text, context)
