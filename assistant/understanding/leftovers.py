"""The words that a reading leaves unused, and that the speaker must be told of."""

from collections.abc import Iterator, Sequence

from assistant.requests.rolls import Attack
from assistant.understanding.accounting import FIGURES, Account
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.clause import clause_of
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.ranking import Ranked

_ANOTHER_ORDER = 0.15  # The probability from which a rival reading may be one.


def left_aside(option: Ranked, options: Sequence[Ranked]) -> list[Piece]:
    """Narration is free, so only the sentence that holds the order is held to account."""
    candidate, account, sentence = option.candidate, option.account, option.sentence
    if candidate is None or account is None or not (option.acts or option.intent is Intent.ODDS):
        return []
    mattering = (*_figures(candidate, account, sentence), *_other_orders(sentence, options))
    places = {piece.start for piece in mattering if not piece.guessed}
    number = clause_of(candidate.anchor, sentence).sentence_number
    unused = (
        piece
        for piece in account.unexplained
        if piece.start in places and clause_of(piece, sentence).sentence_number == number
    )
    return list(dict.fromkeys([*candidate.too_vague, *unused]))


def _figures(candidate: Candidate, account: Account, sentence: Sentence) -> Iterator[Piece]:
    """And, of an attack, whoever is named after its verb: they strike or are struck."""
    clause = clause_of(candidate.anchor, sentence)
    for sense, piece in account.unused:
        follows = piece.start > candidate.anchor.start and clause_of(piece, sentence) is clause
        is_a_fighter = sense is Sense.CHARACTER and isinstance(candidate.request, Attack)
        if sense in FIGURES | Sense.SITUATION or (is_a_fighter and follows):
            yield piece


def _other_orders(sentence: Sentence, options: Sequence[Ranked]) -> Iterator[Piece]:
    for option in options:
        is_likely = option.sentence is sentence and option.probability >= _ANOTHER_ORDER
        if is_likely and option.acts and option.candidate:
            yield option.candidate.anchor
