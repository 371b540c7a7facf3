"""What was found in the rules, put into words."""

from typing import assert_never

from assistant.replies.rulebook import answers, books, house
from assistant.replies.rulebook.figures import RuleWords
from assistant.replies.words import Worded, Words
from assistant.requests import Request
from assistant.requests.rulebook import AskRule, BookChange, HouseRule, ListHouseRules, Search
from assistant.rulebook import results

_LABELS = {AskRule: "button.details", Search: "button.search", ListHouseRules: "house.title"}


def found(finding: results.Finding, words: Words) -> Worded:
    said = RuleWords(words)
    match finding:
        case results.RuleAnswer():
            return answers.answer(finding, words)
        case results.NotCovered():
            return answers.not_covered(finding, said)
        case results.TableOfContents():
            return answers.contents(finding, said)
        case results.Explanation():
            return answers.explanation(finding, said)
        case results.HouseRules():
            return house.listing(finding, said)
        case results.Passages():
            return books.passages(finding, said)
        case results.Shelf():
            return books.shelf(finding, said)
    assert_never(finding)


def changed(request: HouseRule | BookChange, words: Words) -> Worded:
    if isinstance(request, BookChange):
        return books.confirm(request, RuleWords(words))
    return house.confirm(request, RuleWords(words))


def label(topic: Request, words: Words) -> str:
    """Of a button whose topic has no title."""
    return RuleWords(words).say(_LABELS.get(type(topic), "button.topics"))
