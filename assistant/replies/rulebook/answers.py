"""Answers from a game's entries, the list of its topics, and a ruling step by step."""

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.plain_text import capitalised
from assistant.replies.rulebook.figures import RuleWords
from assistant.replies.text import Span, Text
from assistant.replies.words import Worded, Words, lines, quiet, strong
from assistant.rulebook.results import Explanation, NotCovered, RuleAnswer, TableOfContents


def answer(found: RuleAnswer, words: Words) -> Worded:
    said = RuleWords(replace(words, game=found.game))
    first, *rest = _sentences(found, said)
    source = f"({said.figure(found.source)})" if found.source else ""
    speech = " ".join([first, *rest]) if found.spoken_whole else first
    written: list[str | Span] = [strong(first), *rest, quiet(source)]
    if rival := found.rival:
        title, opening = said.figure(rival.source[0]), _sentences(rival, said)[0]
        written.append(said.say("answer.rival", title=title, text=opening))
    return Worded(Kind.RULE, lines(written), speech, {"rule": found.rule})


def _sentences(found: RuleAnswer, said: RuleWords) -> list[str]:
    return [
        *(said.say("ruling.quoted", ruling=ruling) for ruling in found.rulings),
        *((said.sentence(found.worked),) if found.worked else ()),
        *(said.filled(text, found.figures) for text in found.texts),
    ]


def not_covered(found: NotCovered, said: RuleWords) -> Worded:
    titles = [topic.title for topic in found.topics]
    key = "uncovered.searched" if found.searched else "uncovered.silent"
    key = "uncovered.other_game" if found.other_game else key
    if titles:
        hint = said.say("uncovered.nearest", count=len(titles), topics=", ".join(titles))
    elif found.has_entries:
        hint = said.say("uncovered.browse")
    else:
        hint = "" if found.searched else said.say("books.how_to_add")
    return Worded(Kind.UNKNOWN, lines([said.say(key), quiet(hint)]), said.say.spoken(key))


def contents(found: TableOfContents, said: RuleWords) -> Worded:
    titles = [topic.title for topic in found.topics]
    if found.has_house_rules:
        titles.append(said.say("house.title"))
    heading = strong(found.title or said.words.name("game", "name"))
    hint = said.say("topics.hint" if found.topics else "books.how_to_add")
    text = lines([heading, " · ".join(titles), quiet(hint)])
    return Worded(Kind.INFO, text, said.say("topics.spoken") if found.topics else hint)


def explanation(found: Explanation, said: RuleWords) -> Worded:
    if not (found.sides or found.outcome):
        return Worded(Kind.UNKNOWN, Text.of(said.say("why.no_roll")), said.say("why.no_roll"))
    written: list[str | Span] = []
    spoken: list[str] = []
    for side in found.sides:
        who, trait = said.figure(side.who), " + ".join(map(said.words.term, side.traits))
        steps = [said.sentence(step) for step in side.steps]
        written.append(strong(said.say("why.heading", who=who, trait=trait) if trait else who))
        written += (f"{number}. {step}" for number, step in enumerate(steps, start=1))
        spoken += steps if len(found.sides) == 1 else [f"{capitalised(who)}.", *steps[-2:]]
    outcome = [said.sentence(line) for line in found.outcome]
    return Worded(Kind.INFO, lines([*written, *outcome]), " ".join(spoken + outcome))
