"""Whether overheard words can only be an order to roll, here and now."""

from assistant.understanding.lexicon.senses import (
    DETAILS,
    DETERMINERS,
    MODIFYING,
    NAMING,
    PADDING,
    SUBJECTS,
    UNKNOWN,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.mood import (
    ASKING,
    ORDERING,
    ends_in_a_question_mark,
    states_a_purpose,
    suppositions,
)

_LINKS = Sense.OF | Sense.IN | Sense.FOR | Sense.AND | Sense.TOWARD | Sense.RELATIVE
_MANNERS = Sense.SECRET | Sense.OPPOSED | Sense.EACH | Sense.EXCEPT | Sense.VERSUS | Sense.RETRY
_ASIDES = Sense.ME | Sense.WISH | Sense.YES | Sense.REPAIR | Sense.POSSESSIVE | Sense.ASKS_US
_BEFORE_TRAIT = ORDERING | NAMING | SUBJECTS | PADDING | DETAILS | _LINKS | _MANNERS | _ASIDES
_AFTER_TRAIT = (NAMING | DETERMINERS | DETAILS | Sense.FILLER | Sense.OF | Sense.SECRET) | (
    Sense.TRAIT | Sense.SUM | Sense.GAUGE | Sense.ROLL | Sense.DIVIDE
)
_AFTER_ORDER = (_LINKS - {Sense.RELATIVE}) | _MANNERS | Sense.PAUSE | Sense.PURPOSE | Sense.BECAUSE
_AFTER_ORDER |= Sense.INSTEAD | Sense.HELPED_BY | Sense.I | Sense.ADDITION
_TALK = ASKING | Sense.STORY | Sense.ODDS


def is_clear_order(first: Piece, last: Piece, sentence: Sentence) -> bool:
    """`first` and `last` are the ends of the trait, or of the dice."""
    own = sentence.around(first, Sense.STOP)
    if any_among(own, Sense.SLASH):
        return True
    if (
        any_among(sentence.leftward(first), Sense.NUMBER | Sense.HAS_SCORE)
        and Sense.DIE not in first
    ):
        return False  # « Trois jets de Persuasion pour un taxi ! »
    if _is_talk(first, own, sentence) or _is_an_everyday_noun(first, own, sentence):
        return False
    if not (_has_clean_lead(first, sentence) and _has_clean_tail(last, sentence)):
        return False
    lead = list(sentence.leftward(first))
    commanded = any_among(lead, Sense.ORDER)
    asked_of_someone = commanded and any_among(lead, Sense.YOU | Sense.ASKS_US)
    if ends_in_a_question_mark(first, sentence):
        return asked_of_someone
    reported = any(
        Sense.THEY in piece and Sense.ORDER not in sentence.before(piece) for piece in lead
    )
    wished = any_among(lead, Sense.WISH) and not any_among(lead, NAMING)
    if (reported or wished) and not any_among(lead, Sense.ROLL):
        return asked_of_someone
    if commanded:
        return Sense.DIE in first or _is_of_the_game(first, own, sentence)
    return _is_clear_without_a_verb(first, last, own, sentence)


def _is_an_everyday_noun(trait: Piece, own: list[Piece], sentence: Sentence) -> bool:
    """« Marc fait de la natation », « le réseau de Chloé », « bon réflexe Marc »."""
    marks = (DETAILS - {Sense.NUMBER}) | Sense.ROLL | Sense.VERSUS | Sense.DIE | Sense.SECRET
    if any_among(own, marks) or sentence.words(trait)[0].isupper():
        return False
    previous = sentence.before(trait)
    partitive = Sense.ARTICLE in previous and Sense.OF in sentence.before(previous)
    players = {role.player for role in sentence.context.roster.cast}
    of_a_player = any(sentence.words(piece) in players for piece in own)
    addressed = any_among(own, Sense.YOU | Sense.ME) or Sense.PAUSE in previous
    return partitive or (of_a_player and not addressed)


def _is_of_the_game(trait: Piece, own: list[Piece], sentence: Sentence) -> bool:
    """« Je fais une recherche sur le jeu » has the very words of an order."""
    if any_among(own, DETAILS - {Sense.NUMBER} | NAMING | Sense.ROLL | Sense.VERSUS):
        return True
    if sentence.words(trait)[0].isupper():
        return True
    previous = sentence.before(trait)
    definite = Sense.ARTICLE in previous and Sense.INDEFINITE not in previous
    owned = (
        not sentence.context.sheet_of(None)
        .scores.keys()
        .isdisjoint(trait.senses.get(Sense.TRAIT, ()))
    )
    return (
        owned and not definite and not any_among(sentence.around(trait), UNKNOWN | Sense.QUANTITY)
    )


def _is_talk(first: Piece, own: list[Piece], sentence: Sentence) -> bool:
    """A result, a supposition, a quotation, a question or a story."""
    quoted = sum(quote.index < first.index for quote in sentence.find(Sense.QUOTE)) % 2
    told = any(piece.among(_TALK) and not states_a_purpose(piece, sentence) for piece in own)
    return bool(Sense.VERDICT in sentence or suppositions(first, sentence) or quoted or told)


def _is_clear_without_a_verb(
    first: Piece, last: Piece, own: list[Piece], sentence: Sentence
) -> bool:
    if _is_commented(last, sentence):
        return False
    plain = not any_among(own, UNKNOWN)
    lead = list(sentence.leftward(first))
    if noun := next(
        (piece for piece in (*lead, sentence.after(last)) if Sense.ROLL in piece), None
    ):
        # « Un jet de… » asks for a roll; « le jet de… » and « ton jet de… » may tell of one.
        determiner = sentence.before(min(noun, first, key=lambda piece: piece.index), Sense.FILLER)
        called = Sense.YOUR in determiner and any_among(own, MODIFYING) and any_among(own, NAMING)
        return (
            plain or called or Sense.INDEFINITE in determiner or not determiner.among(DETERMINERS)
        )
    modified = any_among(own, MODIFYING | Sense.TIMES | Sense.VERSUS | Sense.SCORE)
    named = _names_who_rolls(first, last, sentence)
    if plain:
        return modified or named or Sense.DIE in first
    # « Chloé, la porte s'ouvre, Perception »: the trait is a clause, and someone is named.
    apart = all(piece.among(NAMING | Sense.FILLER) for piece in lead)
    alone = not any_among(sentence.around(first), UNKNOWN)
    opposed = any_among(sentence.around(first), Sense.VERSUS) and named and alone
    return opposed or (apart and any_among(own, NAMING) and (alone or modified))


def _has_clean_lead(first: Piece, sentence: Sentence) -> bool:
    """Nothing but the words of an order since the clause, or « donc », or a name, began."""
    ordered = False
    for piece in sentence.leftward(first):
        owns = Sense.HAVE in piece and not sentence.after(piece).among(DETAILS)
        if owns or not piece.among(_BEFORE_TRAIT):
            return False
        ordered |= piece.among(ORDERING)
        if ordered and piece.among(Sense.SO | Sense.AND | Sense.CHARACTER):
            earlier = list(sentence.leftward(piece))
            reported = any_among(earlier, Sense.RELATIVE | Sense.NOT)
            return not reported or any_among(earlier, Sense.WISH)
    return True


def _has_clean_tail(last: Piece, sentence: Sentence) -> bool:
    """Not « une recherche d'appartement », nor « le jet d'Esquive est raté »."""
    following = sentence.after(last, _AFTER_TRAIT)
    return following.among(_AFTER_ORDER) or (
        Sense.BE in following and sentence.after(following).among(MODIFYING)
    )


def _is_commented(last: Piece, sentence: Sentence) -> bool:
    """« Esquive à -20, c'est abusé. »"""
    return any(
        piece.among(Sense.BE | Sense.IT)
        and Sense.PAUSE in sentence.before(piece, Sense.FILLER)
        and not any_among(sentence.rightward(piece), MODIFYING)
        for piece in sentence.rightward(last, Sense.STOP)
    )


def _names_who_rolls(first: Piece, last: Piece, sentence: Sentence) -> bool:
    called = sentence.before(first, PADDING | DETAILS | Sense.PAUSE)
    owner = sentence.after(last, PADDING | DETAILS | Sense.FOR | Sense.OF | Sense.TOWARD)
    # « Kader esquive » tells a story; « Kader, Esquive » does not.
    narrated = called is sentence.before(first) and sentence.words(first).islower()
    return (called.among(NAMING) and not narrated) or owner.among(NAMING)
