"""Who a statement is about."""

from assistant.requests.base import Who
from assistant.understanding.clauses.people import Party, is_npc, parties, sets_the_scene
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among

_UNDERGOING = (
    Sense.SUFFER | Sense.HAVE | Sense.HAS_SCORE | Sense.BE | Sense.FALL | Sense.SPEND | Sense.GAIN
)
_LOSING_OR_GAINING = Sense.SUFFER | Sense.LOSE | Sense.GAIN | Sense.SPEND
_BEFORE_VERB = Sense.FILLER | Sense.GLUE | Sense.HAVE
_CAUSING = Sense.INFLICT | Sense.ORDER | Sense.DECLARED


def affected(piece: Piece, sentence: Sentence) -> tuple[Who, ...]:
    """Who undergoes the change at a piece. Nobody, if only the one who causes it is named."""
    everyone = parties(sentence)
    if owner := _owner(piece, everyone, sentence):
        return owner.names
    for party in everyone[1:]:  # « Nyx passe à 60, Kader à 50 ».
        if party.last is sentence.before(piece) and Sense.PAUSE in sentence.before(party.first):
            return party.names
    clause = [piece, *sentence.leftward(piece, Sense.STOP)]
    verb = next((p for p in clause if p.among(_UNDERGOING | _CAUSING | Sense.HEAL)), piece)
    subject = _subject(verb, everyone, sentence)
    if subject and verb.among(_UNDERGOING) and not verb.among(Sense.GIVE):
        return subject
    for party in everyone:
        link = sentence.before(party.first, DETERMINERS)
        within = party.first in sentence.rightward(
            min(verb, piece, key=lambda p: p.index), Sense.STOP
        )
        if within and Sense.AGENT not in link and not _starts_anew(party, piece, sentence):
            return party.names
    if Sense.ME in sentence.before(verb) and sentence.context.speaker:
        return (None,)
    if Sense.THEY in sentence.before(verb) and Sense.IT in sentence.before(verb, Sense.THEY):
        return subject  # « Nyx est touchée, ça lui fait 9 dégâts. »
    causes = verb.among(_CAUSING) and Sense.SET not in verb and Sense.GAUGE in piece
    if subject and causes and piece.value(Sense.GAUGE) in sentence.game.gauges:
        return ()
    return subject or (everyone[0].names if everyone else (None,))


def _owner(piece: Piece, everyone: list[Party], sentence: Sentence) -> Party | None:
    """« L'Esquive de Solène », "Solène's stress": whoever else the sentence speaks of."""
    for party in everyone:
        link = sentence.before(party.first, DETERMINERS)
        owned = sentence.before(link) if Sense.OF in link else None
        if Sense.POSSESSIVE in sentence.after(party.last):
            owned = sentence.after(sentence.after(party.last))
        if owned and owned.among(Sense.TRAIT | Sense.SHEET) and owned in sentence.around(piece):
            return party
    return None


def _subject(verb: Piece, everyone: list[Party], sentence: Sentence) -> tuple[Who, ...]:
    passed: tuple[Who, ...] = ()
    for piece in reversed(sentence.pieces[: verb.index]):
        if party := next((party for party in everyone if party.last is piece), None):
            if not _is_a_complement(party, verb, sentence):
                return party.names
            passed = passed or party.names
        if piece.among(Sense.I | Sense.MY) and not (sentence.context.game_master and everyone):
            return (None,)
    return (None,) if passed and Sense.YOU in sentence.before(verb, _BEFORE_VERB) else passed


def _is_a_complement(party: Party, verb: Piece, sentence: Sentence) -> bool:
    """The guard loses nothing in « Nyx tombe sur le garde et perd 2 PV », « … vous perdez … »."""
    has_an_amount = any(it.numbers or Sense.DIE in it for it in sentence.rightward(verb))
    if not (verb.among(_LOSING_OR_GAINING) and has_an_amount):
        return False
    link, opener = sentence.before(party.first, DETERMINERS), sentence.before(verb, _BEFORE_VERB)
    if Sense.YOU in opener and not sentence.before(opener).among(Sense.TOWARD | Sense.OF):
        is_called = Sense.PAUSE in link and sentence.before(opener, Sense.PAUSE) is party.last
        return is_npc(party, sentence) and not is_called
    is_coordinated = Sense.AND in opener and link.among(Sense.TOWARD | Sense.OF | Sense.WORD)
    is_an_aside = Sense.PAUSE in opener and sets_the_scene(party.first, sentence)
    is_taken_up = any_among(sentence.between(party.last, verb), Sense.THEY | Sense.RELATIVE)
    return (is_coordinated or is_an_aside) and not is_taken_up


def _starts_anew(party: Party, piece: Piece, sentence: Sentence) -> bool:
    """« Nyx se relève et Kader tombe »: Kader has a statement of his own."""
    opens = sentence.before(party.first, DETERMINERS).among(Sense.AND | Sense.PAUSE)
    alone = Sense.PAUSE in sentence.after(party.last)
    return party.first.index > piece.index and opens and not alone
