"""« Ma muse », « la muse de Kader »: a character's companion is a character of its own."""

from msgspec.structs import replace

from assistant.understanding.context import companion_name
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence


def with_companions(sentence: Sentence) -> list[Piece]:
    """The words that name a companion and its master become one piece."""
    pieces = list(sentence.pieces)
    for word in reversed(sentence.find(Sense.COMPANION)):
        master, first, last = _master(word, sentence)
        if master is None:
            continue
        known = (role.name for role in sentence.context.roster.cast if role.serves == master)
        name = next(known, companion_name(sentence.game.companion, master))
        senses = {Sense.CHARACTER: (name,), Sense.COMPANION: ("",)}
        tokens = range(first.tokens.start, last.tokens.stop)
        whole = replace(word, senses=senses, start=first.start, end=last.end, tokens=tokens)
        pieces[first.index : last.index + 1] = [whole]
        if Sense.ADDITION in (cue := sentence.before(first)) and Sense.CORRECTION in cue:
            # « Tu as oublié ma muse »: what was forgotten is her help.
            pieces[cue.index] = replace(cue, senses={**cue.senses, Sense.HELPED_BY: ("",)})
    return pieces


def _master(word: Piece, sentence: Sentence) -> tuple[str | None, Piece, Piece]:
    """Whose it is, and the first and last pieces that say so."""
    previous, link = sentence.before(word), sentence.after(word)
    owner = sentence.after(link, Sense.ARTICLE)
    if Sense.OF in link and Sense.CHARACTER in owner:
        return owner.value(Sense.CHARACTER), word, owner
    if Sense.POSSESSIVE in previous and Sense.CHARACTER in (owner := sentence.before(previous)):
        return owner.value(Sense.CHARACTER), owner, word
    earlier = [piece for piece in sentence.find(Sense.CHARACTER) if piece.index < word.index]
    if previous.among(Sense.THEIR | Sense.YOUR):
        return earlier[-1].value(Sense.CHARACTER) if earlier else None, previous, word
    if Sense.INDEFINITE in previous:
        return None, word, word
    return sentence.context.speaker, previous if previous.among(DETERMINERS) else word, word
