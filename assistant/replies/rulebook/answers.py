"""An answer: the figure first, then the rule in one line, then where it comes from."""

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.replies.rulebook.desk import Answer, Desk, Worked, listed
from assistant.replies.rulebook.entries import WORDINGS, Entry, book, game_of
from assistant.replies.speech import speakable
from assistant.replies.text import Span, Style, Text
from assistant.requests import Request
from assistant.requests.rulebook import RULING, AskRule, ListHouseRules, ListRules, Uncovered


def answer_rule(ask: AskRule, table: Desk) -> Answer:
    rulings = [table.say("ruling.quoted", ruling=ruling) for ruling in ask.rulings]
    if ask.rule == RULING:
        return _answer(ask, table, rulings, footnote="")
    game = game_of(ask.rule, table.language)
    # Another game's rule owes nothing to this table's settings or sheets.
    desk = table if game == table.game else Desk(table.language, game)
    entry = book(desk.language, game).rules[ask.rule]
    worked = WORDINGS[game].WORKED.get(ask.rule, lambda *_: None)(ask, desk)

    facet = "" if worked else entry.facet(ask.facet, desk)
    templates = [facet, entry.rule, entry.note(desk)]
    if ask.detailed or (not (worked or facet) and entry.survey):
        templates += entry.details
    quoted = WORDINGS[game].figures(desk)
    lines = [*rulings, worked.words if worked else "", *(t.format_map(quoted) for t in templates)]
    footnote = _footnote(ask, entry, worked, desk)
    if desk is not table:
        footnote = listed((desk.name("game", "name"), footnote))
    more = entry.details and not ask.detailed and not templates[3:]
    choices = ((desk.say("button.details"), replace(ask, detailed=True)),) if more else ()
    return replace(_answer(ask, desk, list(filter(None, lines)), footnote), choices=choices)


def answer_uncovered(request: Uncovered, desk: Desk) -> Answer:
    lines = [desk.say("uncovered.silent", game=desk.name("game", "name"))]
    choices = _topics(request.nearest, desk)
    if choices:
        titles = listed(title for title, _ in choices)
        lines.append(desk.say("uncovered.nearest", count=len(choices), topics=titles))
    else:
        lines.append(desk.say("uncovered.browse"))
    choices += ((desk.say("button.topics"), ListRules()),)
    return Answer(
        Kind.UNKNOWN, Text.of("\n".join(lines)), desk.say("uncovered.spoken"), None, choices
    )


def list_topics(desk: Desk) -> Answer:
    choices = _topics(tuple(book(desk.language, desk.game).rules), desk)
    if desk.rulings or desk.settings.situations:
        choices += ((desk.say("house.title"), ListHouseRules()),)
    text = Text.of(
        Span(desk.name("game", "name"), Style.STRONG),
        "\n" + " · ".join(title for title, _ in choices) + "\n",
        Span(desk.say("topics.hint"), Style.QUIET),
    )
    return Answer(Kind.INFO, text, desk.say("topics.spoken", count=len(choices)), None, choices)


def _topics(rules: tuple[str, ...], desk: Desk) -> tuple[tuple[str, Request], ...]:
    entries = (book(desk.language, game_of(rule, desk.language)).rules[rule] for rule in rules)
    return tuple((entry.title, AskRule(rule)) for rule, entry in zip(rules, entries, strict=True))


def _answer(ask: AskRule, desk: Desk, lines: list[str], footnote: str) -> Answer:
    text = Text.of(
        Span(lines[0], Style.STRONG),
        *("\n" + line for line in lines[1:]),
        Span(f"\n({footnote})" if footnote else "", Style.QUIET),
    )
    spoken = " ".join(lines) if ask.detailed else lines[0]
    return Answer(Kind.RULE, text, speakable(spoken, desk.language), ask.rule)


def _footnote(ask: AskRule, entry: Entry, worked: Worked | None, desk: Desk) -> str:
    """The title and the source, which is the table itself if it has changed a figure quoted."""
    wording = entry.rule + entry.facet(ask.facet, desk)
    used = worked.situations if worked else ()
    changed = [key for key in desk.settings.situations if key in used or f"{{{key}}}" in wording]
    source = worked.source if worked else entry.sources.get(ask.facet)
    sources = book(desk.language, desk.game).sources
    named = desk.say("house.source") if changed else sources[source or entry.source]
    return listed((entry.title, named))
