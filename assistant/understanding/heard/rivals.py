"""Each transcript of a sound, read, with the probability that it is what was said."""

from collections import Counter
from collections.abc import Sequence
from math import exp, prod

from msgspec import Struct
from msgspec.structs import replace

from assistant.requests import Chatter, NeverMind, NotUnderstood, Question, Request
from assistant.requests.rulebook import AskRule, Uncovered
from assistant.transcripts import Transcript
from assistant.understanding.clauses.clause import clause_of
from assistant.understanding.clauses.repairs import repaired
from assistant.understanding.context import Context
from assistant.understanding.decide import Decision
from assistant.understanding.heard.plausibility import has_strange_words, is_suspect
from assistant.understanding.heard.punctuation import read_as_meant
from assistant.understanding.heard.turns import is_taken_back, without_other_talk
from assistant.understanding.lexicon.senses import DETAILS, NAMING, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.lexicon.tokens import fold, tokenize
from assistant.understanding.preparation import prepared
from assistant.understanding.secrecy import LIKELY, POSSIBLE, secrecy

# Log-probabilities.
SENSE_BONUS = 3.0  # What is said to us is more likely to be a request than not.
ODDITY_PENALTY = 2.0
_REACH = 6.0

_PER_CLARITY = 3.0  # A hearing that was guessing weighs less.
_MISSED = 0.03  # The share that a hearing is taken to give to what it did not think of.
_MOST_RIVALS = 8  # Of one hearing.
_TELLING = (
    (DETAILS | NAMING | Sense.TRAIT | Sense.DIE | Sense.GAUGE)
    | (Sense.HELPS | Sense.HELPED_BY | Sense.VERSUS | Sense.EXCEPT | Sense.RETRY)
    | (Sense.NOT | Sense.REPAIR | Sense.SECRET | Sense.ODDS)
)


class Rival(Struct):
    transcript: Transcript
    sentence: Sentence
    request: Request  # If this alone had been heard.
    suspect: bool
    leaves_a_word: bool  # An unknown one, in the clause that makes the request.
    secret: bool  # Even by what was said around the order.
    heard: float = 0.0  # Its probability by sound alone, within its hearing.
    probability: float = 0.0
    alone: bool = False  # Another hearing did not think of its request.

    def asks_for(self, request: Request) -> bool:
        return _gist(self.request) == _gist(request)


def rivals_of(hearings: Sequence[Sequence[Transcript]], context: Context) -> list[Rival]:
    """Likeliest first. Their probabilities add up to 1."""
    opinions = [_opinions(transcripts, context) for transcripts in hearings]
    likeliest = [telling(own[0].sentence) for own in opinions if own]
    opinions = [[it for it in own if not _garbles_any(it, likeliest)] for own in opinions]
    for own in opinions:
        clarity = max((rival.transcript.clarity for rival in own), default=0)
        weight = exp(_PER_CLARITY * clarity)
        for rival in own:
            # Models err on different sounds: a request that the other heard too is much likelier.
            backing = prod(_backing(rival, other) for other in opinions if other is not own)
            rival.alone = backing < 2 * _MISSED
            rival.probability = rival.heard * backing * _prior(rival) * weight
    rivals = [rival for own in opinions for rival in own]
    total = sum(rival.probability for rival in rivals)
    for rival in rivals:
        rival.probability /= total
    return sorted(rivals, key=lambda rival: -rival.probability)


def repeats(text: str, own_words: str, context: Context) -> bool:
    """Whether a transcript holds nothing that Souffleur was not itself saying at the time."""
    if pieces := telling(prepared(text, context)):
        return pieces.keys() <= telling(prepared(own_words, context)).keys()
    language = context.roster.language
    ours = fold(own_words)
    return all(token.word in ours for token in tokenize(text, language) if token.word.isalnum())


def telling(sentence: Sentence) -> Counter[object]:
    """Its skills, names, numbers and situations."""
    return Counter(
        (tuple(piece.senses.items()), piece.numbers)
        for piece in sentence.pieces
        if piece.among(_TELLING) or piece.numbers
    )


def makes_sense(request: Request) -> bool:
    return not isinstance(request, Question | NotUnderstood | Uncovered | Chatter | NeverMind)


def has_effect(request: Request) -> bool:
    """An answer about the rules changes nothing."""
    return makes_sense(request) and not isinstance(request, AskRule)


def _opinions(transcripts: Sequence[Transcript], context: Context) -> list[Rival]:
    """A likelier transcript with one of its words garbled is no other opinion."""
    rivals, seen = [], list[Counter[object]]()
    for transcript in transcripts[:_MOST_RIVALS]:
        if transcript.score < transcripts[0].score - _REACH:
            break
        whole = prepared(transcript.text, context)
        sentence = without_other_talk(whole)
        pieces = telling(sentence)
        if not any(pieces < likelier for likelier in seen):
            seen.append(pieces)
            rivals.append(_read(transcript, sentence, whole))
    shares = [exp(rival.transcript.score - transcripts[0].score) for rival in rivals]
    for rival, share in zip(rivals, shares, strict=True):
        rival.heard = share / sum(shares)
    return rivals


def _read(transcript: Transcript, sentence: Sentence, whole: Sentence) -> Rival:
    sentence, decision = read_as_meant(sentence)
    if has_effect(decision.request) and is_taken_back(sentence):
        decision = Decision(NeverMind() if sentence.context.addressed else Chatter())
    suspect = is_suspect(decision.request, repaired(sentence)) or _leaves_a_figure(decision)
    secret = secrecy(whole) >= LIKELY or secrecy(sentence) >= POSSIBLE
    return Rival(transcript, sentence, decision.request, suspect, _leaves_a_word(decision), secret)


def _leaves_a_figure(decision: Decision) -> bool:
    """« À moins dix, cette fois » may come as « à moins 17 fois ». Earlier ones tell the story."""
    chosen = decision.chosen
    if not (chosen and chosen.candidate and chosen.account and has_effect(decision.request)):
        return False
    figures = (it for _, it in chosen.account.unused if it.among(Sense.NUMBER | Sense.QUANTITY))
    own = clause_of(chosen.candidate.anchor, chosen.sentence)
    later = (clause_of(it, chosen.sentence) for it in figures if it.start >= own.pieces[0].start)
    return any(clause.sentence_number == own.sentence_number for clause in later)


def _leaves_a_word(decision: Decision) -> bool:
    chosen = decision.chosen
    if not (chosen and chosen.candidate and chosen.account):
        return False
    clause = clause_of(chosen.candidate.anchor, chosen.sentence)
    return any(Sense.WORD in it and it in clause.pieces for it in chosen.account.unexplained)


def _garbles_any(rival: Rival, others: list[Counter[object]]) -> bool:
    """Whether it has nonsense where the other model heard a number, a name or a situation."""
    pieces = telling(rival.sentence)
    has_nonsense = rival.leaves_a_word or has_strange_words(rival.sentence)
    return has_nonsense and any(pieces < other for other in others)


def _backing(rival: Rival, others: list[Rival]) -> float:
    return _MISSED + sum(other.heard for other in others if other.asks_for(rival.request))


def _prior(rival: Rival) -> float:
    if rival.suspect:
        return exp(-ODDITY_PENALTY)
    return (
        exp(SENSE_BONUS) if rival.sentence.context.addressed and makes_sense(rival.request) else 1
    )


def _gist(request: Request) -> Request:
    """Without secrecy, which is settled apart, or free text, whose spelling is no matter."""
    blank = {"secret": False, "label": "", "text": "", "search": None}
    return replace(request, **{it: blank[it] for it in request.__struct_fields__ if it in blank})
