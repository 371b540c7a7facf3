"""An answer: the figure first, then the rule in one line, then where it comes from."""

from collections.abc import Iterable

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.replies.rulebook.desk import Desk, listed
from assistant.replies.rulebook.entries import RuleEntry, book, wording_of
from assistant.replies.rulebook.givens import Worked, work_out
from assistant.replies.rulebook.sums import side_by_side
from assistant.replies.words import Worded, lines, quiet, strong
from assistant.requests import Request
from assistant.requests.rulebook import RULING, AskRule, ListHouseRules, ListRules, Uncovered
from assistant.understanding.readers.rulebook.clues import clues_of, game_of


def answer_rule(ask: AskRule, table: Desk) -> Worded:
    """The GM's own rulings come before the rule, since they override it."""
    rulings = [table.say("ruling.quoted", ruling=ruling) for ruling in ask.rulings]
    if ask.rule == RULING:
        named = [key for key in ask.situations if key in table.situations]
        return _draft(ask, [*rulings, side_by_side(named, ask.traits, table) if named else ""])
    game = game_of(ask.rule)
    # Another game's rule owes nothing to this table's settings or sheets.
    desk = table if game == table.game else Desk(table.language, game)
    entry, wording = book(desk.language, game).rules[ask.rule], wording_of(game)
    worked = work_out(ask, wording.WORKINGS.get(ask.rule, ()), desk)
    # The entry does not hold the table's own situations, so their values lead even with no sum.
    own = [key for key in ask.situations if key in desk.settings.situations]
    if own and not worked and ask.rule == clues_of(game).house_situations_under:
        worked = Worked(side_by_side(own, ask.traits, desk), situations=tuple(own))

    facet = "" if worked else entry.facet(ask.facet, desk)
    in_full = ask.detailed or (entry.survey and not worked and not facet)
    figures = wording.figures(desk)
    templates = (facet, entry.rule, entry.note(desk), *(entry.details if in_full else ()))
    said = [*rulings, worked.words if worked else "", *(t.format_map(figures) for t in templates)]
    source = [entry.title, _source(ask, entry, worked, desk)]
    draft = _draft(ask, said, listed(source if desk is table else [desk.game_name, *source]))
    if in_full or not entry.details:
        return draft
    return replace(draft, topics=((desk.say("button.details"), replace(ask, detailed=True)),))


def answer_uncovered(request: Uncovered, desk: Desk) -> Worded:
    topics = _topics(request.nearest, desk)
    titles = listed(title for title, _ in topics)
    nearest = desk.say("uncovered.nearest", count=len(topics), topics=titles)
    key = "uncovered.other_game" if request.other_game else "uncovered.silent"
    text = lines([desk.say(key), quiet(nearest if topics else desk.say("uncovered.browse"))])
    topics += ((desk.say("button.topics"), ListRules()),)
    return Worded(Kind.UNKNOWN, text, desk.say.spoken(key), topics=topics)


def list_topics(desk: Desk) -> Worded:
    topics = _topics(book(desk.language, desk.game).rules, desk)
    if desk.rulings or desk.settings.situations:
        topics += ((desk.say("house.title"), ListHouseRules()),)
    titles = " · ".join(title for title, _ in topics)
    text = lines([strong(desk.game_name), titles, quiet(desk.say("topics.hint"))])
    return Worded(Kind.INFO, text, desk.say("topics.spoken", count=len(topics)), topics=topics)


def _topics(rules: Iterable[str], desk: Desk) -> tuple[tuple[str, Request], ...]:
    return tuple(
        (book(desk.language, game_of(rule)).rules[rule].title, AskRule(rule)) for rule in rules
    )


def _draft(ask: AskRule, said: list[str], source: str = "") -> Worded:
    first, *rest = filter(None, said)
    text = lines([strong(first), *rest, quiet(f"({source})" if source else "")])
    speech = " ".join([first, *rest]) if ask.detailed else first
    return Worded(Kind.RULE, text, speech, {"rule": ask.rule})


def _source(ask: AskRule, entry: RuleEntry, worked: Worked | None, desk: Desk) -> str:
    """The table itself is the source once it has changed a figure that the answer gives."""
    quoted = entry.rule + entry.facet(ask.facet, desk)
    used = worked.situations if worked else ()
    if any(key in used or f"{{{key}}}" in quoted for key in desk.settings.situations):
        return desk.say("house.source")
    source = worked.source if worked else entry.sources.get(ask.facet)
    return book(desk.language, desk.game).sources[source or entry.source]
