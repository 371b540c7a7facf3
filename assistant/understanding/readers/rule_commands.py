"""The commands around the rulebook. A rules question itself is read only if it is chosen."""

from collections.abc import Iterator

from assistant.requests.rulebook import AskRule, ListBooks, ListHouseRules, ListRules, Search, Why
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.rulebook.commands import command_in


def read_rule_commands(sentence: Sentence) -> Iterator[Candidate]:
    if request := command_in(sentence):
        asks = isinstance(request, AskRule | Search | Why | ListRules)
        lists = isinstance(request, ListHouseRules | ListBooks)
        intent = Intent.RULE if asks else Intent.SHOW if lists else Intent.SETUP
        yield Candidate(intent, request, sentence.pieces[0], sentence.pieces, ["rule command"])
