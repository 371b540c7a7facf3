"""The set phrases of `templates/d20.toml`, and the game's figures."""

from assistant.understanding import templates
from assistant.understanding.lexicon.sentence import Sentence, once_per_sentence
from assistant.understanding.templates import Found
from rules.definition import Definition
from rules.games import GAMES


@once_per_sentence
def _all_found(sentence: Sentence) -> list[Found]:
    return sorted(templates.find("d20", sentence), key=lambda found: found.tokens.start)


def said(sentence: Sentence, *names: str) -> list[Found]:
    """In the order of the sentence."""
    return [found for found in _all_found(sentence) if found.name in names]


def rules_of(sentence: Sentence) -> Definition:
    return GAMES[sentence.context.roster.game].definition
