"""The set phrases of `templates/d20.toml`, and the game's figures."""

from assistant.understanding import templates
from assistant.understanding.lexicon.sentence import Sentence
from rules.definition import Definition
from rules.games import GAMES

said = templates.SetPhrases("d20").said


def rules_of(sentence: Sentence) -> Definition:
    return GAMES[sentence.context.roster.game].definition
