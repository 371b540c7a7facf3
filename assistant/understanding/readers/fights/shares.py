"""A blow that is halved or doubled: « la moitié de 27 », « 9 dégâts, il est résistant »."""

from msgspec.structs import replace

from assistant.requests.characters import Adjust
from assistant.understanding import templates
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence, once_per_sentence
from assistant.understanding.templates import Found
from rules.dice import Dice


@once_per_sentence
def shares(sentence: Sentence) -> list[Found]:
    """Only where the whole blow is given in one figure."""
    found = [it for it in templates.find("shares", sentence) if not it.covered[0].denied]
    covered = [piece for it in found for piece in it.covered]
    figures = [piece for piece in sentence.pieces if piece.numbers and piece not in covered]
    dice = sentence.find(Sense.DIE)
    return found if len(dice or figures) == 1 else []


def with_share(adjust: Adjust, sentence: Sentence) -> Adjust:
    """Halves are rounded down."""
    amount = adjust.amount
    if amount is None:
        return adjust
    for found in shares(sentence):
        if found.name == "halved":
            amount //= 2
        elif not isinstance(amount, Dice):
            amount *= 2
    return replace(adjust, amount=amount)
