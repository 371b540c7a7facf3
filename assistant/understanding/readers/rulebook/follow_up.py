"""« Et à huit ? »: the last question again, with something changed."""

from msgspec.structs import replace

import locales
from assistant.requests.rulebook import RULING, AskRule
from assistant.understanding.context import Context
from assistant.understanding.readers.rulebook.amounts import TEAM, UNPLACED, read_amounts
from assistant.understanding.readers.rulebook.clues import STRONG, clues_of, game_of
from assistant.understanding.readers.rulebook.gist import read
from assistant.understanding.readers.rulebook.subject import ask, find_rule, game_named

# Ways to count the same thing: a new one replaces the others.
_SAME_THING = (
    set(TEAM),
    {"attempt", "retries"},
    {"extra", "spent", "percent", "times"},
)


def read_follow_up(text: str, last: AskRule, context: Context) -> AskRule | None:
    if last.rule == RULING:
        return None
    game = game_of(last.rule)
    language, clues = context.roster.language, clues_of(game)
    if game_named(text, context.roster) not in (game, context.roster.game):
        found = find_rule(f"{_topic(last, language, game)} {text}", context)
        return found if isinstance(found, AskRule) else None
    gist = read(text, context.roster, game)
    # « Et Perception à -10 » is the next roll, and « et Kader prend 14 » the next blow.
    plays_on = "?" not in text or "signed" in gist.notions.said
    if plays_on and (gist.traits or gist.people):
        return None
    ranked = clues.ranked(gist.notions)
    fresh = ask(last.rule, gist, context.roster)
    elsewhere = ranked and ranked[0][0] >= STRONG and ranked[0][1] != last.rule
    if elsewhere and not fresh.facet:
        found = find_rule(text, context)
        return found if isinstance(found, AskRule) else None
    if gist.foreign > 1 or clues.uncovered.weigh(gist.notions) >= STRONG:
        return None

    before = [amount.role for amount in last.amounts if amount.role != UNPLACED]
    rule = clues.rules[last.rule]
    placed = (amount.role for amount in fresh.amounts if amount.role != UNPLACED)
    roles = tuple(dict.fromkeys((*rule.amounts, *placed, *before)))
    amounts = read_amounts(gist, language, roles, before[-1:] or rule.loose)
    new_numbers = any(amount.role != UNPLACED for amount in amounts)
    if not (new_numbers or fresh.facet or fresh.situations or (fresh.traits and last.traits)):
        return None
    changed = {amount.role for amount in amounts} - {UNPLACED}
    changed.update(*(roles for roles in _SAME_THING if roles & changed))
    about_asker = fresh.about_asker or (last.about_asker and not gist.people)
    kept = tuple(amount for amount in last.amounts if amount.role not in changed)
    if not (amounts or fresh.situations):
        return replace(fresh, traits=fresh.traits or last.traits, about_asker=about_asker)
    return replace(
        last,
        amounts=kept + amounts,
        situations=fresh.situations or last.situations,
        traits=fresh.traits or last.traits,
        detailed=False,
        about_asker=about_asker,
    )


def _topic(last: AskRule, language: str, game: str) -> str:
    """What the last question was about, in words that another game may share."""
    names = [locales.name_of(language, game, "situations", key) for key in last.situations]
    return (
        " ".join(names) or locales.data(language, f"{game}/rulebook")["rules"][last.rule]["title"]
    )
