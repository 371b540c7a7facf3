"""Orders to roll plain dice, which may be the harm that someone takes."""

from collections.abc import Iterator

from assistant.requests import NotUnderstood
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.fights.harm import rolled_harm
from assistant.understanding.readers.rolls.dice import dice_pieces, read_dice
from assistant.understanding.readers.rolls.orders import is_the_tests_own, manner_cues
from assistant.understanding.readers.rolls.story import without_other_talk


def read_plain_dice(sentence: Sentence) -> Iterator[Candidate]:
    if not (dice := dice_pieces(sentence)):
        return
    order = without_other_talk(dice[0], sentence)
    request = rolled_harm(order) or read_dice(order)
    # Dice are read whole or refused, so no number of theirs is left over.
    figures = [piece for piece in order.pieces if piece.numbers]
    known = sentence.game.situations
    named = ((it, known.get(it.value(Sense.SITUATION))) for it in order.find(Sense.SITUATION))
    advantages = [piece for piece, it in named if it and it.advantage and not it.lasting]
    used = dice if isinstance(request, NotUnderstood) else [*dice, *figures, *advantages]
    intent = Intent.ODDS if sentence.affirmed(Sense.ODDS) else Intent.DICE
    percentile = all(is_the_tests_own(die, sentence) for die in dice)
    cues = [*manner_cues(dice[0], sentence), *cues_that_hold(percentile=percentile, dice=True)]
    yield Candidate(intent, request, dice[0], used, cues)
