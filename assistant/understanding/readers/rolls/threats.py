"""What failing a test costs: « VOL x3 pour tous, ceux qui ratent prennent 1d10 de stress »."""

from assistant.requests.rolls import Threat
from assistant.understanding.lexicon.senses import PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.common.amounts import amount_at
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.rolls.past import said
from rules.dice import Dice

_AMOUNTS = Sense.DIE | Sense.NUMBER | Sense.QUANTITY
_LEADING = PADDING | Sense.SUFFER | Sense.YOU | Sense.THEY | Sense.I | Sense.BE


def words_of_failure(sentence: Sentence) -> list[Piece]:
    """« Ceux qui ratent », « si tu rates », when they follow a test and come with a cost."""
    return pieces_of(said(sentence, "on_failure")) if threat_in(sentence) else []


def threat_in(sentence: Sentence) -> tuple[Threat, list[Piece]] | None:
    """With the pieces that say it. A game with saving throws has a reader of its own for them."""
    traits = sentence.find(Sense.TRAIT)
    if not traits or sentence.game.saves or not (cost := _cost(sentence)):
        return None
    threat, told = cost
    words = pieces_of(said(sentence, "on_failure"))
    if Sense.OR in (link := sentence.before(told[0])):  # « SOM x3 ou 5 dégâts ».
        words.append(link)
    follows_the_test = words and words[0].index > traits[0].index
    return (threat, [*words, *told]) if follows_the_test else None


def _cost(sentence: Sentence) -> tuple[Threat, list[Piece]] | None:
    """The first amount that a gauge follows."""
    for first in sentence.select(_AMOUNTS):
        is_rolled = Sense.DIE in first
        amount, pieces = (
            amount_at(first, sentence) if is_rolled else (Dice((), first.number), [first])
        )
        gauge = sentence.after(pieces[-1], PADDING | Sense.OF)
        if Sense.GAUGE in gauge and gauge.value(Sense.GAUGE) in sentence.game.gauges:
            lead = sentence.between(sentence.before(first, _LEADING), first)
            told = [*lead, first, *sentence.between(first, gauge), gauge]
            return Threat(amount, gauge.value(Sense.GAUGE)), told
    return None
