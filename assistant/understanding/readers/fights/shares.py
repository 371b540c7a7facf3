"""A blow that is halved or doubled: « la moitié de 27 », « 9 dégâts, il est résistant »."""

from msgspec.structs import replace

from assistant.requests.characters import Adjust
from assistant.understanding import templates
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among, once_per_sentence
from assistant.understanding.templates import Found
from rules.dice import Dice


@once_per_sentence
def shares(sentence: Sentence) -> list[Found]:
    """Only where the whole blow is given in one figure."""
    found = [it for it in templates.find("shares", sentence) if not it.covered[0].denied]
    found = [it for it in found if not _is_narrated(it.covered[0], sentence)]
    covered = [piece for it in found for piece in it.covered]
    figures = [piece for piece in sentence.pieces if piece.numbers and piece not in covered]
    dice = sentence.find(Sense.DIE)
    return found if len(dice or figures) == 1 else []


def _is_narrated(share: Piece, sentence: Sentence) -> bool:
    """« À moitié assommé, il perd 3 PV » halves nothing."""
    is_told = Sense.HALF in share and any_among(sentence.around(share), Sense.WORD)
    so_far = [*sentence.pieces[: share.index], *sentence.rightward(share)]
    has_its_figure = any(
        it.numbers or it.among(Sense.DIE | Sense.SUFFER | Sense.GAUGE) for it in so_far
    )
    return is_told and not has_its_figure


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
