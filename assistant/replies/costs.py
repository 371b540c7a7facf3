"""What a roll cost in words: the points spent or lost, what is left, and what harm calls for."""

from assistant.replies.words import Words, hides
from assistant.table.model.events import Side


def spent(side: Side, words: Words) -> str:
    """What the roll cost, and what is left."""
    notes = []
    for pool, left in side.points_left.items():
        notes += [_cost(side, pool, words), points_left(left, side.npc, words)]
    notes += [call_for(consequence, words) for consequence in side.consequences]
    return " ".join(filter(None, notes))


def call_for(consequence: str, words: Words) -> str:
    """What harm calls for. Those of a game file are `<gauge>.down` and `<gauge>.heavy`."""
    gauge, _, kind = consequence.rpartition(".")
    return words.first([f"harm.{consequence}", f"harm.{kind}"], gauge=words.term(gauge))


def _cost(side: Side, pool: str, words: Words) -> str:
    name, amount, use = words.term(pool), side.cost.get(pool, 0), side.verdict.use
    if side.loss and pool in side.prepared.check.traits:
        dice = f" ({side.loss.dice})" if side.loss.dice.terms else ""
        lost = words("pool.lost", who=side.who, pool=name, count=amount, dice=dice)
        return lost if amount else words("pool.nothing_lost", who=side.who, pool=name)
    way = words.rules.terms.uses.get(use or "")
    if use and way and not (way.bonus or way.moves_roll):  # Those two show in the sum.
        return words("pool.spent", pool=name, what=words.name("uses", use))
    what = words("pool.points", count=amount) if amount > 1 else words("pool.one_point")
    return words("pool.spent", pool=name, what=what)


def points_left(left: int, npc: bool, words: Words) -> str:
    if hides(npc, words):
        return ""
    return words("pool.left", count=left) if left else words("pool.none_left")
