"""Which rule a question is about, if any."""

import re

from msgspec.structs import replace

import locales
from assistant.requests.rulebook import RULING, Amount, AskRule, Uncovered
from assistant.understanding.context import Context, Roster
from assistant.understanding.readers.rulebook import house
from assistant.understanding.readers.rulebook.amounts import (
    TEAM,
    UNPLACED,
    is_a_role,
    read_amounts,
)
from assistant.understanding.readers.rulebook.clues import (
    NAMED,
    GameClues,
    clues_of,
    game_of,
    holds,
)
from assistant.understanding.readers.rulebook.gist import Gist, read
from assistant.understanding.readers.rulebook.leaning import UNCOVERED, leaning
from assistant.understanding.readers.rulebook.set_phrases import spelt
from rules.games import GAMES

# A rule answers when its clues outweigh the doubt: this much at least, and more for each word
# that is foreign to the rules. Narration is full of those, so only the first few count.
LEAST_DOUBT = 2.9
BEYOND_DOUBT = 4.9  # In its place, for a sentence that may be no question at all.
FOREIGN_WORD = 0.6
FOREIGN_WORD_OFF_TOPIC = 1.4  # In a sentence with no word of the game's mechanics at all.
MOST_FOREIGN_WORDS = 3
_MOST_NEAREST = 3
_HELPED_BY_NAME = "named_helper myself !claim"  # Otherwise one of those named may be no helper.
_OPTIONAL = re.compile(r"\[.*?\]")  # In a wording of the vocabulary.


def find_rule(text: str, context: Context, *, sure: bool = True) -> AskRule | Uncovered:
    """Unless `sure` that the sentence is a question, only strong clues will do."""
    roster = context.roster
    game = game_named(text, roster)
    gist, clues = read(text, roster, game), clues_of(game)
    leant = leaning(gist, roster.language, game)
    ranked = clues.ranked(gist.notions, leant)
    nearest = tuple(rule for _, rule in ranked[:_MOST_NEAREST])
    if "other_game" in gist.notions.said:
        return Uncovered(nearest, other_game=True)

    at_home = game == roster.game
    rulings = house.rulings_about(text, context.rulings, roster) if at_home else {}
    # In « l'initiative, dans le noir ? », the table's own situation is only the scene.
    names_a_rule = any(weight >= NAMED for weight, _ in ranked)
    own = house.own_situations_named(text, roster) if at_home else ()
    if own and not names_a_rule and not clues.house_situations_under:
        return AskRule(RULING, situations=own)
    if own and not names_a_rule:
        rule = clues.house_situations_under
    elif ranked and _convinces(*ranked[0], leant, _doubt(gist, clues, sure), sure):
        rule = nearest[0]
    else:
        return AskRule(RULING, rulings=tuple(rulings)) if rulings else Uncovered(nearest)
    if at_home and rule == clues.house_situations_under and not (own or gist.situations):
        facet = clues.rules[rule].facet(gist.notions)
        alike = house.own_situations_like(rule, facet, roster) if facet else ()
        own = alike if len(alike) == 1 else ()
    plain = tuple(ruling for ruling, is_plain in rulings.items() if is_plain)
    return replace(ask(rule, gist, roster, own), rulings=plain)


def ask(rule: str, gist: Gist, roster: Roster, own: tuple[str, ...] = ()) -> AskRule:
    """The question, taken to be about this rule. `own` are the table's situations in it."""
    game = clues_of(game_of(rule))
    clues, said = game.rules[rule], gist.notions.said
    # « Dans le noir » says how dark it is, at a table that has given it a value.
    settled = frozenset().union(*(read(name, roster).notions.said for name in own))
    factors = [
        sizes
        for clue, sizes in game.factors.items()
        if clues.sums and holds(clue, said - settled) and sizes[0] not in clues.amounts
    ]
    borrowed = [size for sizes in factors for size in sizes if is_a_role(size, roster.language)]
    amounts = read_amounts(gist, roster.language, (*borrowed, *clues.amounts), clues.loose)
    sized = {*gist.situations, *(amount.role for amount in amounts)}
    if clues.people and gist.people and holds(_HELPED_BY_NAME, said) and sized.isdisjoint(TEAM):
        amounts += (Amount(clues.people, gist.people),)
    if any(sized.isdisjoint(sizes) for sizes in factors):
        amounts += (Amount(UNPLACED, 0),)
    facet, situations = clues.facet(gist.notions), own + gist.situations
    detailed, about_asker = "in_detail" in said, holds(game.own_sheet, said)
    return AskRule(rule, facet, amounts, situations, gist.traits, (), detailed, about_asker)


def _convinces(weight: float, rule: str, leant: dict[str, float], doubt: float, sure: bool) -> bool:
    """Past questions say which rule a question is about, not whether a sentence is one."""
    for_rule = leant.get(rule, 0.0) - leant.get(UNCOVERED, 0.0)
    return weight + (for_rule if sure else min(for_rule, 0.0)) > doubt


def _doubt(gist: Gist, clues: GameClues, sure: bool) -> float:
    least = LEAST_DOUBT if sure else BEYOND_DOUBT
    on_topic = holds(clues.on_topic, gist.notions.said)
    each = FOREIGN_WORD if on_topic else FOREIGN_WORD_OFF_TOPIC
    foreign = each * min(gist.foreign, MOST_FOREIGN_WORDS)
    return max(least, clues.uncovered.weigh(gist.notions)) + foreign


def game_named(text: str, roster: Roster) -> str:
    """The table's game, unless the question names another of ours."""
    words = f" {spelt(text)} "
    for game in GAMES.keys() - {roster.game}:
        names = locales.terms(roster.language, game, "game")["name"]
        if any(f" {spelt(_OPTIONAL.sub('', name))} " in words for name in names):
            return game
    return roster.game
