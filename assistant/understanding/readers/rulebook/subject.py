"""Which rule a question is about, if any, and what it gives to work the answer out."""

from msgspec.structs import replace

from assistant.requests.rulebook import RULING, AskRule, Search, Uncovered
from assistant.understanding.context import Context
from assistant.understanding.lexicon.lexicon import lexicon_of
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.readers.rulebook import house
from assistant.understanding.readers.rulebook.amounts import TEAM, UNPLACED, is_a_role, read_amounts
from assistant.understanding.readers.rulebook.features import (
    NAME,
    QuestionFeatures,
    QuestionWord,
    holds,
    read,
)
from assistant.understanding.readers.rulebook.index import NONE, Index, index_of, terms_of
from assistant.understanding.readers.rulebook.wordings import key_of, plain_words, section
from rules.amounts import Amount
from rules.answers.questions import RuleSubject, questions_of

LIKELY = 0.45  # The probability from which an entry answers.
_RIVAL = 0.12
_NEAR = 0.02
_MOST_NEAREST = 3
_ABOUT_ASKER = "myself !name !adversary !someone_else"
_HELPED_BY_NAME = "named_helper myself !claim"  # Otherwise one of those named may be no helper.


def find_rule(text: str, context: Context) -> AskRule | Uncovered:
    game = context.roster.game
    index = index_of(context.roster.language, game)
    features = read_respelt(text, context, index)
    terms = terms_of(features, index)
    ranked = index.ranked(terms)
    near = (rule for chance, rule in ranked if rule != NONE and chance >= _NEAR)
    uncovered = Uncovered(tuple(near)[:_MOST_NEAREST], search=search_for(features))
    if game not in features.games and (features.games or "other_game" in features.notions):
        return Uncovered(other_game=True, search=uncovered.search)

    # The reply gives a close rival too, so it is the two together that must be likely.
    shown = [chance for chance, it in ranked[:2] if it != NONE and chance >= _RIVAL]
    rule = ranked[0][1] if sum(shown) >= LIKELY else NONE
    if rule == NONE and uncovered.nearest and _only_names(uncovered.nearest[0], features, index):
        rule = uncovered.nearest[0]
    rulings = house.rulings_about(features, context)
    situations_rule = questions_of(game).house_situations_under
    # In « l'initiative, dans le noir ? », the table's own situation is only the scene.
    named = rule not in (NONE, situations_rule) and index.names(terms, rule)
    own = house.own_situations_named(features, context)
    if own and not named:
        if not situations_rule:
            return AskRule(RULING, situations=own)
        rule = situations_rule
    if rule == NONE:
        return AskRule(RULING, rulings=tuple(rulings)) if rulings else uncovered
    if rule == situations_rule and not (own or features.situations):
        own = _own_situation_like(features, questions_of(game).subject(rule), context)
    plain = tuple(ruling for ruling, is_plain in rulings.items() if is_plain)
    rivals = (it for chance, it in ranked[1:] if chance >= _RIVAL and it not in (NONE, rule))
    rival = next((ask(it, features, context) for it in rivals if not own), None)
    found = ask(rule, features, context, own)
    return replace(found, rulings=plain, search=uncovered.search, rival=rival)


def _only_names(rule: str, features: QuestionFeatures, index: Index) -> bool:
    """« C'est quoi déjà une pile corticale ? » says nothing but an entry's name."""
    asking = plain_words(features.language, "asking")
    keys = [it.key for it in features.words if not it.plain and it.spelling not in asking]
    return len(keys) > 1 and all(index.names([key], rule) for key in keys)


def read_respelt(text: str, context: Context, index: Index) -> QuestionFeatures:
    features = read(text, context)
    meant = {at for it in features.found for at in range(it.start, it.end)}
    strange = (word for at, word in enumerate(features.words) if at not in meant and not word.plain)
    slips = {it.key: known for it in strange if (known := _respelt(it, index, context))}
    return read(text, context, slips) if slips else features


def ask(
    rule: str, features: QuestionFeatures, context: Context, own: tuple[str, ...] = ()
) -> AskRule:
    """The question, taken to be about this rule. `own` are the table's situations in it."""
    questions = questions_of(context.roster.game)
    subject, said = questions.subject(rule), features.notions
    # « Dans le noir » says how dark it is, at a table that has given it a value.
    settled = frozenset().union(*(read(name, context).notions for name in own))
    factors = [
        sizes
        for condition, sizes in questions.factors.items()
        if subject.sums and holds(condition, said - settled) and sizes[0] not in subject.amounts
    ]
    borrowed = [size for sizes in factors for size in sizes if is_a_role(size, features.language)]
    amounts = read_amounts(features, (*borrowed, *subject.amounts, *subject.rates), subject.loose)
    sized = {*features.situations, *(amount.role for amount in amounts)}
    if (
        subject.people
        and features.people
        and holds(_HELPED_BY_NAME, said)
        and sized.isdisjoint(TEAM)
    ):
        amounts += (Amount(subject.people, features.people),)
    if any(sized.isdisjoint(sizes) for sizes in factors):
        amounts += (Amount(UNPLACED, 0),)
    facet, index = _facet(features, subject), index_of(features.language, context.roster.game)
    return AskRule(
        rule,
        facet,
        amounts,
        own + features.situations,
        features.traits,
        detailed="in_detail" in said,
        about_asker=holds(_ABOUT_ASKER, said),
        lines=tuple(line for line in index.lines(terms_of(features), rule) if line or not facet),
    )


def search_for(features: QuestionFeatures) -> Search:
    """The words that carry the subject, each with its synonyms."""
    synonyms, words = section(features.language, "synonyms"), {}
    asking = plain_words(features.language, "asking")
    for at, word in enumerate(features.words):
        ending = (it for it in features.found if it.name in synonyms and it.end == at + 1)
        lists = [synonyms[it.name] for it in ending if not word.plain or it.start < at]
        if (word.plain and not lists) or word.spelling in asking or features.has(at, NAME):
            continue
        alike = (each.strip() for listed in lists for each in listed.split(","))
        words[word.key] = (fold(word.spelling), *(fold(each) for each in alike if each.isalpha()))
    return Search(tuple(words.values()))


def _respelt(word: QuestionWord, index: Index, context: Context) -> str | None:
    """A slip can move where the stem is cut, so the lexicon is asked for the whole word first."""
    if word.key in index:
        return None
    meant = lexicon_of(context.roster).nearest_word(word.spelling)
    keys = (key_of(each, context.roster.language) for each in meant)
    return next((key for key in keys if key in index), None) or index.respelt(word.key)


def _facet(features: QuestionFeatures, subject: RuleSubject) -> str:
    for notions in (features.asked, features.notions):
        for facet, condition in subject.facets.items():
            if holds(condition, notions):
                return facet
    return ""


def _own_situation_like(
    features: QuestionFeatures, subject: RuleSubject, context: Context
) -> tuple[str, ...]:
    """The one that says in other words what is asked: « dans le noir » for darkness."""
    facet = _facet(features, subject)
    own = house.own_situations(context) if facet else ()
    alike = tuple(
        name for name in own if _facet(house.features_of(name, context), subject) == facet
    )
    return alike if len(alike) == 1 else ()
