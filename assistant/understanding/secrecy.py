"""Whether the words limit who may know a result. It is judged apart from what they ask for."""

from itertools import combinations, pairwise
from math import exp

from msgspec.structs import replace

from assistant.requests import Choice, InTurn, Question, Request, Several, Slot
from assistant.understanding import features, weights
from assistant.understanding.lexicon.senses import UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, once_per_sentence

SECRET, PUBLIC = "secret", "public"
# Both are low, since the GM can reveal a result and nobody can take one back.
LIKELY, POSSIBLE = 0.4, 0.13
_SMALL_WORDS = Sense.ME | Sense.FOR | Sense.ROLL | Sense.SECRET | Sense.I | Sense.THEY
_OF_SECRECY = {
    f"class {name}"
    for name in (
        *("telling", "perceiving", "hiding", "messaging", "openly"),
        *("audience", "master", "outcome", "only", "denying"),
    )
}
_PIECES_TOGETHER = 6
_MANY_WORDS = 3


def as_secret_as_asked(request: Request, sentence: Sentence) -> Request:
    """In doubt it is asked about or, in private or where nobody spoke to us, kept secret."""
    secret = in_secret(request)
    if secret == request or secrecy(sentence) < POSSIBLE:
        return request
    if secrecy(sentence) >= LIKELY or isinstance(request, Question):
        return secret
    if sentence.context.private or not sentence.context.addressed:
        return secret
    return Question(Slot.AUDIENCE, None, (Choice(SECRET, secret), Choice(PUBLIC, request)))


def in_secret(request: Request) -> Request:
    """The same request, and whatever it may lead to, kept from the table."""
    match request:
        case Question(_, draft, choices):
            choices = tuple(Choice(each.value, in_secret(each.request)) for each in choices)
            return replace(request, draft=draft and in_secret(draft), choices=choices)
        case Several(requests) | InTurn(requests):
            return replace(request, requests=tuple(map(in_secret, requests)))
    return replace(request, secret=True) if hasattr(request, "secret") else request


@once_per_sentence
def secrecy(sentence: Sentence) -> float:
    """The probability that a result is to be kept from the table."""
    found = signs_of_secrecy(sentence)
    fitted = 1 / (1 + exp(-weights.totals(found, weights.scale(found))[SECRET]))
    # No story around them outweighs « en secret » or « jet caché ».
    outright = any(_is_outright(cue, sentence) for cue in sentence.find(Sense.SECRET))
    return max(fitted, POSSIBLE) if outright else fitted


def _is_outright(cue: Piece, sentence: Sentence) -> bool:
    if Sense.NOT in sentence.before(cue):
        return False
    return (
        len(cue.tokens) > 1
        or Sense.ROLL in sentence.before(cue)
        or Sense.ROLL in sentence.after(cue)
    )


def signs_of_secrecy(sentence: Sentence) -> set[str]:
    """It takes a few kinds of word close together: « ne », « dis », « aux autres »."""
    language, pieces = sentence.lexicon.language, sentence.pieces[: features.MOST_PIECES]
    # In « 4 PV », « combien de PV » and « 5 DM », no word means a private message.
    is_asked = Sense.HOW_MUCH in sentence
    pieces = [
        it for it in pieces if not (Sense.GAUGE in it and (is_asked or sentence.before(it).numbers))
    ]
    stems = features.stems(pieces, sentence)
    found = {"always", *(f"{language} {stem}" for stem in stems)}
    found |= {f"{language} {first} {second}" for first, second in pairwise(stems)}
    unknown = min(len(sentence.select(UNKNOWN)), _MANY_WORDS)
    found.add(f"{unknown} unknown, {len(sentence.find(Sense.SECRET))} of secrecy")
    kinds = [_kinds(piece, sentence) for piece in pieces]
    for start, own in enumerate(kinds):
        near = own.union(*kinds[start : start + _PIECES_TOGETHER])
        groups = (group for size in (1, 2, 3) for group in combinations(sorted(near), size))
        found |= {" & ".join(group) for group in groups if not own.isdisjoint(group)}
    for cue in sentence.find(Sense.SECRET):
        found.add(f"secret after {features.kind(sentence.before(cue))}")
        found.add(f"secret before {features.kind(sentence.after(cue))}")
        found.add(f"secret in {min(len(cue.tokens), 2)} words")
    return found


def _kinds(piece: Piece, sentence: Sentence) -> set[str]:
    """Hiding from a player is secrecy, and hiding from a guard is the story."""
    if Sense.CHARACTER in piece:
        roles = sentence.context.roster.cast
        if any(role.npc and role.name == piece.value(Sense.CHARACTER) for role in roles):
            return {"npc"}
        by_player = any(role.player == sentence.words(piece).title() for role in roles)
        return {"class audience"} if by_player else {"character"}
    classes = features.word_classes([piece], sentence) & _OF_SECRECY
    return classes | {sense for sense in _SMALL_WORDS if sense in piece}
