"""The odds of plain dice in words."""

from assistant.messages import Kind
from assistant.plain_text import capitalised
from assistant.replies.dice import conventions, counts_successes, named, say
from assistant.replies.odds import percent
from assistant.replies.text import Text
from assistant.replies.words import Worded, Words, lines, number, quiet, strong
from assistant.table.model.outcomes import DiceEstimated


def dice_estimated(readout: DiceEstimated, words: Words) -> Worded:
    dice = readout.request.dice
    verdict, spread = _verdict(readout, words), _spread(readout, words)
    heading = words("test.heading", subject=named(dice, words))
    rows = [Text.of(heading, strong(verdict)), Text.of(capitalised(spread))]
    text = lines([*(rows if verdict else [heading + spread]), quiet(conventions([dice], words))])
    speech = words("test.heading", subject=named(dice, words.spoken)) + (verdict or spread)
    return Worded(Kind.ODDS, text, speech, {"chance": readout.chance, "mean": readout.mean})


def _verdict(readout: DiceEstimated, words: Words) -> str:
    request = readout.request
    if readout.chance is None or request.goal is None:
        return ""
    last = request.until if request.comparison == "between" else request.goal
    end = number(last)
    if counts_successes(request.dice):
        end = say(words, "successes", count=last, total=end)
    goal = number(request.goal) if request.comparison == "between" else end
    chance = percent(readout.chance, words)
    return words(f"odds.{request.comparison}", chance=chance, goal=goal, until=end)


def _spread(readout: DiceEstimated, words: Words) -> str:
    mean = words.decimal(readout.mean, 2)
    if any(pool.explode for pool in readout.request.dice.pools):
        return say(words, "unbounded", mean=mean)
    return words("odds.spread", low=number(readout.lowest), high=number(readout.highest), mean=mean)
