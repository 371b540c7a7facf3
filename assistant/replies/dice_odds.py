"""The odds of plain dice in words."""

from assistant.messages import Kind
from assistant.replies.odds import percent
from assistant.replies.text import Text
from assistant.replies.words import MINUS, Worded, Words, capitalised, number, strong
from assistant.table.model.outcomes import DiceEstimated


def dice_estimated(readout: DiceEstimated, words: Words) -> Worded:
    request = readout.request
    dice = str(request.dice).replace("-", MINUS)
    low, high = number(readout.lowest), number(readout.highest)
    spread = words("odds.spread", low=low, high=high, mean=words.decimal(readout.mean, 2))
    facts: dict[str, object] = {"chance": readout.chance, "mean": readout.mean}
    heading = words("test.heading", subject=dice)
    if readout.chance is None or request.goal is None:
        return Worded(Kind.ODDS, Text.of(heading, spread), heading + spread, facts)
    chance = percent(readout.chance, words)
    goal, until = number(request.goal), number(request.until)
    verdict = words(f"odds.{request.comparison}", chance=chance, goal=goal, until=until)
    return Worded(
        Kind.ODDS,
        Text.of(heading, strong(verdict), "\n", capitalised(spread)),
        heading + verdict,
        facts,
    )
