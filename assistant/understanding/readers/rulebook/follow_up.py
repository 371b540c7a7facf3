"""« Et à huit ? »: the last question again, with something changed."""

from msgspec.structs import replace

import locales
from assistant.requests.rulebook import RULING, AskRule
from assistant.rulebook.entries import entry_of
from assistant.understanding.context import Context, Roster
from assistant.understanding.readers.rulebook.amounts import TEAM, UNPLACED, read_amounts
from assistant.understanding.readers.rulebook.features import QuestionFeatures, read
from assistant.understanding.readers.rulebook.index import UNKNOWN, index_of, terms_of
from assistant.understanding.readers.rulebook.subject import ask, find_rule
from rules.answers.questions import questions_of

# Ways to count the same thing: a new one replaces the others.
_SAME_THING = (set(TEAM), {"attempt", "retries"}, {"extra", "spent", "percent", "times"})


def read_follow_up(text: str, last: AskRule, context: Context) -> AskRule | None:
    language, game = context.roster.language, context.roster.game
    index = index_of(language, game)
    if last.rule == RULING or last.rule not in index.rules:
        return None
    features = read(text, context)
    if features.games and game not in features.games:
        return _in_another_game(last, features.games[0], context)
    # « Et Perception à -10 » is the next roll, and « et Kader prend 14 » the next blow.
    plays_on = "?" not in text or "signed" in features.notions
    if plays_on and (features.traits or features.people):
        return None
    terms, fresh = terms_of(features, index), ask(last.rule, features, context)
    alone = find_rule(text, context)
    elsewhere = isinstance(alone, AskRule) and alone.rule in index.rules and alone.rule != last.rule
    if isinstance(alone, AskRule) and elsewhere and not fresh.facet:
        if fresh.lines:  # « Et pour une cosse ? »
            return fresh
        if index.names(terms, alone.rule):
            return alone
    if f"{UNKNOWN}2" in terms:
        return None
    return _with_changes(last, fresh, features, context) or (fresh if fresh.lines else None)


def _with_changes(
    last: AskRule, fresh: AskRule, features: QuestionFeatures, context: Context
) -> AskRule | None:
    subject = questions_of(context.roster.game).subject(last.rule)
    before = [amount.role for amount in last.amounts if amount.role != UNPLACED]
    placed = (amount.role for amount in fresh.amounts if amount.role != UNPLACED)
    roles = tuple(dict.fromkeys((*subject.amounts, *placed, *before)))
    amounts = read_amounts(features, roles, before[-1:] or subject.loose)
    changed = {amount.role for amount in amounts} - {UNPLACED}
    if not (changed or fresh.facet or fresh.situations or (fresh.traits and last.traits)):
        return None
    changed.update(*(roles for roles in _SAME_THING if roles & changed))
    traits = fresh.traits or last.traits
    about_asker = fresh.about_asker or (last.about_asker and not features.people)
    if not (amounts or fresh.situations):
        return replace(fresh, traits=traits, about_asker=about_asker)
    return replace(
        last,
        amounts=tuple(amount for amount in last.amounts if amount.role not in changed) + amounts,
        situations=fresh.situations or last.situations,
        traits=traits,
        detailed=False,
        about_asker=about_asker,
    )


def _in_another_game(last: AskRule, other: str, context: Context) -> AskRule | None:
    """« Et dans… ? », with a game's name, asks for the same subject in words that both may use."""
    language, game = context.roster.language, context.roster.game
    names = [locales.name_of(language, game, "situations", key) for key in last.situations]
    entry = entry_of(language, game, last.rule)
    found = find_rule(
        " ".join(names) or (entry.title if entry else ""), Context(Roster(language, other))
    )
    return replace(found, game=other, search=None) if isinstance(found, AskRule) else None
