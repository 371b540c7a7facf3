"""Whether the words limit who may know a result. It is judged apart from what they ask for."""

from itertools import combinations, pairwise
from math import exp

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Several, Slot
from assistant.understanding import features, weights
from assistant.understanding.clauses.clause import clauses
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence, once_per_sentence

SECRET, PUBLIC = "secret", "public"
# Both are low, since the GM can reveal a result and nobody can take one back.
_LIKELY, _POSSIBLE = 0.3, 0.1
_SMALL_WORDS = Sense.ME | Sense.FOR | Sense.ROLL | Sense.SECRET


def as_secret_as_asked(request: Request, sentence: Sentence) -> Request:
    """In doubt it is asked about or, where nobody spoke to us, kept secret."""
    secret = in_secret(request)
    if secret == request or secrecy(sentence) < _POSSIBLE:
        return request
    if secrecy(sentence) >= _LIKELY or isinstance(request, Question):
        return secret
    if not sentence.context.addressed:
        return secret
    return Question(Slot.AUDIENCE, None, (Choice(SECRET, secret), Choice(PUBLIC, request)))


def in_secret(request: Request) -> Request:
    """The same request, and whatever it may lead to, kept from the table."""
    match request:
        case Question(_, draft, choices):
            choices = tuple(Choice(each.value, in_secret(each.request)) for each in choices)
            return replace(request, draft=draft and in_secret(draft), choices=choices)
        case Several(requests):
            return Several(tuple(map(in_secret, requests)))
    return replace(request, secret=True) if hasattr(request, "secret") else request


@once_per_sentence
def secrecy(sentence: Sentence) -> float:
    """The probability that a result is to be kept from the table."""
    found = signs_of_secrecy(sentence)
    return 1 / (1 + exp(-weights.totals(found, weights.scale(found))[SECRET]))


def signs_of_secrecy(sentence: Sentence) -> set[str]:
    """It takes a few kinds of word in one clause: « ne », « dis », « aux autres »."""
    language, found = sentence.lexicon.language, {"always"}
    for clause in clauses(sentence)[: features.MOST_PIECES]:
        pieces = clause.pieces[: features.MOST_PIECES]
        stems = features.stems(pieces, sentence)
        kinds = features.word_classes(pieces, sentence)
        kinds |= {sense for piece in pieces for sense in _SMALL_WORDS if sense in piece}
        found |= {f"{language} {stem}" for stem in stems}
        found |= {f"{language} {first} {second}" for first, second in pairwise(stems)}
        for size in (1, 2, 3):
            found |= {" & ".join(group) for group in combinations(sorted(kinds), size)}
    for cue in sentence.find(Sense.SECRET):
        found.add(f"secret after {features.kind(sentence.before(cue))}")
        found.add(f"secret before {features.kind(sentence.after(cue))}")
        found.add(f"secret in {min(len(cue.tokens), 3)} words")
    return found
