"""What the weights are about: the words of a sentence, and how well a candidate accounts for it.

The table's names and the game's words appear as their sense alone, so that what was learnt at one
table holds at any other, in any game.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from assistant.requests import NotUnderstood, Question
from assistant.understanding.accounting import Account
from assistant.understanding.candidates import Candidate, cues_that_hold
from assistant.understanding.clauses.clause import clause_of, clauses
from assistant.understanding.context import Context
from assistant.understanding.lexicon.senses import UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence
from assistant.understanding.lexicon.word_classes import classes_of

_NAMED = (Sense.CHARACTER, Sense.WEAPON, Sense.DIE, Sense.STAT, Sense.TRAIT, Sense.GAME)
_STEM, _ENDING = 5, 3  # Letters. Enough for a verb's meaning, and for its tense.
MOST_PIECES = 120
_SIZES = (1, 2, 3, 5, 8, 13, 21)
_FRESH_SECONDS = 600


def of_sentence(sentence: Sentence) -> set[str]:
    pieces = sentence.pieces[:MOST_PIECES]
    language = sentence.lexicon.language
    words = [word for piece in pieces for word in _words(piece, sentence)]
    cut = stems(pieces, sentence)
    kinds = [kind(piece) for piece in pieces if not piece.among(Sense.FILLER)]
    return {
        *(f"{language} {stem}" for stem in cut),
        *(f"{language} {word}" for word in words),
        *(f"{language} -{word[-_ENDING:]}" for word in words if len(word) > _STEM),
        *(f"{language} {first} {second}" for first, second in pairwise(["^", *cut, "$"])),
        *word_classes(pieces, sentence),
        *(sense for piece in pieces for sense in piece.senses),
        *(f"{first} > {second}" for first, second in pairwise(["^", *kinds, "$"])),
        *(f"clause {clause.mood} {clause.subject.person}" for clause in clauses(sentence)),
        f"pieces {_size(len(pieces))}",
        f"unknown {_size(len(sentence.select(UNKNOWN)))}",
        *_of_context(sentence.context),
    }


def of_candidate(candidate: Candidate, account: Account, sentence: Sentence) -> set[str]:
    clause = clause_of(candidate.anchor, sentence)
    anchor = next((p for p in clause.pieces if p.start == candidate.anchor.start), EDGE)

    def place(piece: Piece) -> str:
        if piece in clause.pieces:
            return "here"
        near = clause_of(piece, sentence).sentence_number == clause.sentence_number
        return "near" if near else "far"

    left = account.unexplained[:MOST_PIECES]
    here = [piece for piece in left if piece in clause.pieces]
    unknown_here = sum(piece.among(UNKNOWN) for piece in here)
    unknown = sum(piece.among(UNKNOWN) for piece in left)
    request = candidate.request
    return {
        "read",
        *candidate.cues,
        *(f"unused {sense} {place(piece)}" for sense, piece in account.unused[:MOST_PIECES]),
        *(f"beside {sense}" for piece in here for sense in piece.senses),
        *(f"beside {name}" for name in word_classes(here, sentence)),
        f"left here {_size(len(here))}",
        f"left elsewhere {_size(len(left) - len(here))}",
        f"unknown here {_size(unknown_here)}",
        f"unknown elsewhere {_size(unknown - unknown_here)}",
        f"mood {clause.mood}",
        f"subject {clause.subject.person}",
        f"after {kind(sentence.before(anchor))}",
        f"before {kind(sentence.after(anchor))}",
        *cues_that_hold(
            whole=not (unknown or account.unused or clause.negated),
            negated=any(_negates(piece, sentence) for piece in here) and not anchor.denied,
            guessed=anchor.guessed,
            speaker_by_default=account.falls_on_speaker,
            refused=isinstance(request, NotUnderstood),
        ),
        *([f"asks {request.slot}"] if isinstance(request, Question) else []),
    }


def stems(pieces: list[Piece], sentence: Sentence) -> list[str]:
    words = (word for piece in pieces for word in _words(piece, sentence))
    return [word[:_STEM] if word.islower() else word for word in words]


def word_classes(pieces: list[Piece], sentence: Sentence) -> set[str]:
    words = (word for piece in pieces for word in _words(piece, sentence))
    return {f"class {it}" for word in words for it in classes_of(word, sentence.lexicon.language)}


def kind(piece: Piece) -> str:
    return "edge" if piece is EDGE else "+".join(sorted(piece.senses))


def _words(piece: Piece, sentence: Sentence) -> Iterator[str]:
    name = next(filter(piece.senses.__contains__, _NAMED), None)
    if name and Sense.GAUGE not in piece:
        yield name.upper()
        return
    for token in sentence.tokens[piece.tokens.start : piece.tokens.stop]:
        is_figure = token.number is not None and not token.article
        yield "N" if is_figure else token.word.replace("\n", ".")


def _of_context(context: Context) -> list[str]:
    roll = context.last_roll(None)
    return [
        "always",
        *([f"pending {context.pending.slot}"] if context.pending else []),
        *cues_that_hold(
            overheard=not context.addressed,
            fighting=context.fighting,
            just_rolled=roll and roll.seconds_ago < _FRESH_SECONDS,
            just_asked_a_rule=context.last_rule,
            just_asked_odds=context.last_odds,
        ),
    ]


def _size(count: int) -> int:
    """Rounded down to the nearest of a few sizes."""
    return (0, *_SIZES)[bisect_right(_SIZES, count)]


def _negates(piece: Piece, sentence: Sentence) -> bool:
    """Not in a purpose, « pour ne pas tomber », nor in a protest, « pas ça, Nyx dépense… »."""
    if Sense.NOT not in piece:
        return False
    following = sentence.after(piece)
    protests = Sense.IT in following and sentence.after(following).among(Sense.CHARACTER | Sense.I)
    return not (protests or Sense.FOR in sentence.before(piece, Sense.GLUE))
