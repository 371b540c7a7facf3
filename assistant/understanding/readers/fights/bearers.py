"""On whom a state or a blow falls."""

from assistant.requests.base import Who
from assistant.requests.rolls import Attack
from assistant.understanding.clauses.clause import clause_of, clauses
from assistant.understanding.clauses.people import Party, parties
from assistant.understanding.clauses.subjects import Person
from assistant.understanding.lexicon.senses import DETERMINERS, NAMING, SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.common.subjects import affected

_PREPOSITIONS = Sense.TOWARD | Sense.FOR | Sense.OF | Sense.VERSUS


def victims(piece: Piece, sentence: Sentence, *, even_out: bool = False) -> tuple[Who, ...]:
    """Of the harm at a piece. Nobody, if that has to be asked."""
    return _settled(affected(piece, sentence), piece, sentence, even_out=even_out)


def bearers(piece: Piece, sentence: Sentence, *, even_out: bool = False) -> tuple[Who, ...]:
    """Of the state at a piece: its subject, or those to whom it is given, or the nearest named."""
    clause, named = sentence.around(piece), parties(sentence)
    bare = [it for it in named if not sentence.before(it.first, DETERMINERS).among(_PREPOSITIONS)]
    subjects = [party for party in bare if party.last.index < piece.index]
    given = [party for party in named if _is_given(piece, party, sentence)]
    own = _speaker_before(piece, subjects, sentence)
    in_order = (
        [] if own else [party for party in reversed(subjects) if party.last in clause],
        [party for party in given if party.first in clause],
        [party for party in bare if party.first in clause and party not in subjects],
        own,
        subjects[::-1],
        given or bare or named,
    )
    names = next((found[0].names for found in in_order if found), (None,))
    return _settled(names, piece, sentence, even_out=even_out)


def _is_given(piece: Piece, party: Party, sentence: Sentence) -> bool:
    """« +10 à Kader », « le malus de Kader »."""
    link = sentence.before(party.first, DETERMINERS)
    is_owner = Sense.OF in link and sentence.before(link).index <= piece.index + 1
    if Sense.SITUATION in piece and party.first.index > piece.index:
        situation = sentence.game.situations.get(piece.value(Sense.SITUATION))
        is_cast_on = Sense.TOWARD in link or link is piece  # « Bénédiction sur Kader ».
        is_owner |= is_cast_on and situation is not None and situation.given
    return is_owner or link in pieces_of(said(sentence, "given_to"))


def _speaker_before(piece: Piece, subjects: list[Party], sentence: Sentence) -> list[Party]:
    """The speaker, if they have a character and are the last subject before the piece."""
    since = subjects[-1].last.index + 1 if subjects else 0
    pronouns = [it for it in sentence.pieces[since : piece.index] if it.among(SPEAKER)]
    about_another = bool(subjects) and (Sense.THEY in sentence or Sense.PAUSE not in sentence)
    if not (pronouns and sentence.context.speaker) or about_another:
        return []
    return [Party(pronouns[-1], pronouns[-1], (None,))]


def _settled(
    names: tuple[Who, ...], piece: Piece, sentence: Sentence, *, even_out: bool
) -> tuple[Who, ...]:
    """`even_out` keeps in a group those who are out of action."""
    if even_out:
        group = next((party for party in parties(sentence) if party.names == names), None)
        names += group.out if group else ()
    told = clauses(sentence) if sentence.context.fighting else [clause_of(piece, sentence)]
    is_a_pronoun = any(clause.subject.person is Person.PRONOUN for clause in told)
    if names == (None,) and is_a_pronoun and not sentence.has(NAMING | SPEAKER):
        return behind_a_pronoun(sentence)
    if names == (None,) and Sense.YOU_ALL in sentence and sentence.context.game_master:
        return tuple(sentence.context.party)
    return names


def behind_a_pronoun(sentence: Sentence, *, acts: bool = False) -> tuple[Who, ...]:
    """« Il est mort » is the last target. One who `acts`, or takes cover, is the GM's."""
    context, last = sentence.context, sentence.context.table_roll()
    sides = (
        [it.who for it in last.request.attempts]
        if last and isinstance(last.request, Attack)
        else []
    )
    meant = sides[1:]
    if (acts or said(sentence, "cover")) and Sense.BE not in sentence and not context.speaker:
        meant = [who for who in sides or [context.acting] if context.is_npc(who)]
    return tuple(meant) if len(meant) == 1 and context.last_named in (None, *sides, *meant) else ()
