"""Spending points of a pool on a roll: with the order for it, or afterwards."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests.rolls import Spend
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.common.subjects import affected
from rules.check import Check


def read_spending(sentence: Sentence) -> Iterator[Candidate]:
    """« Audace : j'inverse les dés. »"""
    uses, pools = sentence.find(Sense.USE), pools_named(sentence)
    if uses:
        # « Critique » is also in « mon échec critique »: the more telling words win.
        use = max(uses, key=lambda piece: piece.end - piece.start)
        who = next(iter(affected(use, sentence)), None)
        request = Spend(who, use.value(Sense.USE), *_payment(sentence))
        way = sentence.game.uses[use.value(Sense.USE)]
        # A point that is spent before the dice goes with the order for that test.
        if way.after_roll or way.on_initiative or Sense.TRAIT not in sentence:
            used = [*uses, *pools, *_figures_explained(sentence)]
            yield Candidate(Intent.SPEND, request, use, used, cues_that_hold(paid=pools))
    elif pools and _pays_for_a_use(pools[0], sentence):
        who = next(iter(affected(pools[0], sentence)), None)
        # With no roll to change, a point that is spent is only counted.
        if Sense.SPEND not in sentence or sentence.context.last_roll(who):
            request = Spend(who, None, *_payment(sentence))
            yield Candidate(
                Intent.SPEND, request, pools[0], _figures_explained(sentence), ["no use"]
            )


def _figures_explained(sentence: Sentence) -> list[Piece]:
    """« 1 point », and what the die read or will read: « 82 en 28 »."""
    figures = sentence.select(Sense.NUMBER | Sense.QUANTITY | Sense.DECLARED)
    return [
        it
        for it in figures
        if it.number == 1 or Sense.GAUGE not in sentence.after(it, PADDING | Sense.OF)
    ]


def with_use(check: Check, sentence: Sentence) -> Check:
    """With the use that an order names, or the game's only one if it says to spend."""
    uses = [piece.value(Sense.USE) for piece in sentence.find(Sense.USE)]
    if not uses and len(sentence.game.uses) == 1 and sentence.affirmed(Sense.SPEND):
        uses = list(sentence.game.uses)
    if not (uses and pools_named(sentence)):
        return check
    return paid_with(check, uses[0], sentence)


def paid_with(check: Check, use: str, sentence: Sentence) -> Check:
    pool, points = _payment(sentence)
    return replace(check, use=use, pool=pool, points=points)


def pools_named(sentence: Sentence) -> list[Piece]:
    gauges = sentence.affirmed(Sense.GAUGE)
    return [piece for piece in gauges if piece.value(Sense.GAUGE) in sentence.game.pools]


def amounts_spent(sentence: Sentence) -> list[Piece]:
    """« 7 points de Chance », in a game where any number may be spent."""
    takes_many = any(use.moves_roll for use in sentence.game.uses.values())
    if not (takes_many and Sense.SPEND in sentence):
        return []
    amounts = (sentence.before(pool, PADDING | Sense.OF) for pool in pools_named(sentence))
    return [
        it for it in amounts if it.among(Sense.NUMBER | Sense.QUANTITY) and Sense.SPEND in sentence
    ]


def _pays_for_a_use(pool: Piece, sentence: Sentence) -> bool:
    return any(use.pool in ("", pool.value(Sense.GAUGE)) for use in sentence.game.uses.values())


def _payment(sentence: Sentence) -> tuple[str | None, int | None]:
    """Which pool and how many points, in a game where there is a choice of either."""
    pools = pools_named(sentence)
    is_open = pools and any(not use.pool for use in sentence.game.uses.values())
    points = next((amount.number for amount in amounts_spent(sentence)), None)
    return pools[-1].value(Sense.GAUGE) if is_open else None, points
