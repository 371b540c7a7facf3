"""A message may hold several requests: « applique et passe au suivant ».

It is cut at a joint when each side, read alone, is surely a request, and together they use
something that the best reading of the whole leaves out.
"""

from collections.abc import Iterator, Sequence
from math import inf

from msgspec import Struct

from assistant.requests import InTurn, NeverMind, NotUnderstood, Question, Request, Slot
from assistant.requests.rulebook import Uncovered
from assistant.understanding.candidates import READ_OUTS, Intent
from assistant.understanding.clauses.clause import NOT_FACTUAL, Mood, clause_of, clauses
from assistant.understanding.clauses.people import parties
from assistant.understanding.clauses.subjects import Person
from assistant.understanding.decide import Decision, decide
from assistant.understanding.features import MOST_PIECES
from assistant.understanding.lexicon.senses import SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.namesakes import asking_which
from assistant.understanding.preparation import prepared
from assistant.understanding.ranking import Ranked, ranked
from assistant.understanding.secrecy import as_secret_as_asked

# How probable a part must be on its own. A few words alone are easily taken for a request.
_SURE_IF_A_RIVAL = 0.75  # The whole message might have been read so.
_SURE_AFTER_AND = 0.85  # Or after a full stop.
_SURE_READ_OUT = 0.5
_SURE_AFTER_A_COMMA = 0.95  # A comma alone cuts off no fragment, only a clause.
_RIVAL = 0.1
_MOST_JOINTS = 4
_JOINTS = Sense.AND | Sense.PAUSE
_POINTING_BACK = (
    *(Intent.CORRECT, Intent.RETRY, Intent.SPEND),
    *(Intent.ANSWER, Intent.UNDO, Intent.REVEAL),
)
# These may describe an action, which is then no order.
_DESCRIBING = (Intent.RULE, Intent.ODDS, Intent.SUPPOSE)
_NO_REQUEST = (NotUnderstood, Uncovered, NeverMind)


class _Part(Struct):
    """Some words of a message, and the request that they make on their own."""

    request: Request
    reading: Ranked
    offset: int  # Where they begin in the message.

    def places(self, pieces: Sequence[Piece]) -> set[int]:
        return {piece.start + self.offset for piece in pieces}


_Heads = dict[str, list[_Part]]
"""The beginnings of the message already read. Without it, each joint would double the time."""


def in_turn(options: Sequence[Ranked], whole: Decision) -> Decision | None:
    """The requests of a message that holds several. `options` are its readings as a whole."""
    best = whole.chosen or max(options, key=lambda option: option.probability)
    parts = _split(best, [it for it in options if it.sentence is best.sentence], {})
    if not parts or _only_ask_for_secrecy(parts, best.sentence):
        return None
    # « … en secret » at the end may be meant of any of them.
    request = as_secret_as_asked(InTurn(tuple(part.request for part in parts)), best.sentence)
    return Decision(request, parts[-1].reading)


def _split(best: Ranked, options: Sequence[Ranked], heads: _Heads) -> list[_Part]:
    for joint in _joints(best, options):
        parts = _parts_around(joint, best.sentence, heads)
        sure = all(part.reading.probability >= _bar(part.reading, joint, options) for part in parts)
        if parts and sure and _are_meant(parts, best) and _use_more(parts, best):
            return parts
    return []


def _joints(best: Ranked, options: Sequence[Ranked]) -> list[Piece]:
    """Those with something that may be a request on each side, the last first."""
    sentence = best.sentence
    joints = [it for it in sentence.select(_JOINTS) if not _opens_a_relative(it, sentence)]
    is_long = len(sentence.pieces) > MOST_PIECES
    if is_long or not joints or not (best.candidate or sentence.context.addressed):
        return []
    places = [piece.start for piece in _signs_of_requests(best, options)]
    between = [it for it in joints if places and min(places) < it.start < max(places)]
    return between[::-1][:_MOST_JOINTS]


def _opens_a_relative(joint: Piece, sentence: Sentence) -> bool:
    """« … sur Nyx, qui est au sol » goes on about the one just named."""
    return Sense.CHARACTER in sentence.before(joint) and Sense.RELATIVE in sentence.after(joint)


def _signs_of_requests(best: Ranked, options: Sequence[Ranked]) -> Iterator[Piece]:
    """The best reading's anchor, and what it leaves out: other anchors, figures, questions."""
    if best.candidate:
        yield best.candidate.anchor
    explained = {piece.start for piece in best.account.explained} if best.account else set()
    anchors = (option.candidate.anchor for option in options if option.candidate)
    unused = (piece for _, piece in best.account.unused) if best.account else ()
    asking = (it for it in clauses(best.sentence) if it.mood in (Mood.ASKED, Mood.ORDERED))
    for piece in (*anchors, *unused, *(piece for clause in asking for piece in clause.pieces)):
        if piece.start not in explained and not piece.among(_JOINTS):
            yield piece


def _parts_around(joint: Piece, sentence: Sentence, heads: _Heads) -> list[_Part]:
    last = _part(_readings(sentence.text[joint.end :], sentence), joint.end)
    if last is None or _points_back(last.reading):
        return []
    head = sentence.text[: joint.end if Sense.STOP in joint else joint.start]
    if head not in heads:
        options = _readings(head, sentence)
        alone = _part(options, 0)
        heads[head] = (options and _split(options[0], options, heads)) or ([alone] if alone else [])
    earlier = heads[head]
    if not earlier:
        return []
    if _names_nobody(last.reading) and Sense.CHARACTER in earlier[-1].reading.sentence:
        last = _with_the_subject_of(earlier[-1].reading, last)
    return [*earlier, last] if last and _is_another(last.reading, earlier[-1].reading) else []


def _readings(text: str, message: Sentence) -> list[Ranked]:
    sentence = prepared(text, message.context)
    return ranked(sentence) if sentence.pieces else []


def _part(options: Sequence[Ranked], offset: int) -> _Part | None:
    decision = decide(options) if options else None
    own = decision and decision.chosen
    if not (decision and own) or isinstance(decision.request, _NO_REQUEST):
        return None
    if isinstance(decision.request, Question) and not _asks_which_namesake(decision.request):
        return None
    is_a_question = clauses(own.sentence)[0].mood is Mood.ASKED
    is_whole = _is_plain(own) if own.candidate else is_a_question
    return _Part(asking_which(decision).request, own, offset) if is_whole else None


def _is_plain(option: Ranked) -> bool:
    """Narration may stand in other clauses, but a verb alone does not name a test."""
    unused = option.account.unused if option.account else ()
    uses_everything = all(sense is Sense.QUANTITY for sense, _ in unused)
    known = "unknown here 0" in option.cues and option.cues.isdisjoint({"verb", "negated"})
    return "whole" in option.cues if _points_back(option) else uses_everything and known


def _asks_which_namesake(question: Question) -> bool:
    return question.slot in (Slot.WHO, Slot.OPPONENT) and bool(question.choices)


def _bar(part: Ranked, joint: Piece, wholes: Sequence[Ranked]) -> float:
    if sum(whole.probability for whole in wholes if whole.intent is part.intent) >= _RIVAL:
        return _SURE_IF_A_RIVAL
    if joint.among(Sense.AND | Sense.STOP):
        return _SURE_READ_OUT if part.intent in READ_OUTS else _SURE_AFTER_AND
    has_a_subject = _subject(part) in (Person.SPEAKER, Person.CHARACTER)
    is_a_clause = has_a_subject or part.intent is Intent.FIGHT  # « Suivant » needs none.
    return _SURE_AFTER_A_COMMA if is_a_clause else inf


def _with_the_subject_of(earlier: Ranked, part: _Part) -> _Part | None:
    """« Kader tombe et prend 3 dégâts ». None if it is not plain who is meant."""
    own = part.reading.sentence
    has_pronoun = own.has(Sense.THEY | Sense.THEIR)
    if earlier.account and earlier.account.falls_on_speaker:
        return None if has_pronoun else part
    named = parties(earlier.sentence)
    first_is_meant = len(named) == 1 or (_subject(earlier) is Person.CHARACTER and not has_pronoun)
    if not (named and first_is_meant):
        return None
    name = f"{earlier.sentence.words(named[0].first, named[0].last)} "
    return _part(_readings(name + own.text, own), part.offset - len(name))


def _is_another(later: Ranked, earlier: Ranked) -> bool:
    """« Je fouille la pièce, Perception » says one test twice, and a question may go on."""
    if (earlier.intent, later.intent) == (Intent.SPEND, Intent.ROLL):
        return False  # The point is spent on that roll.
    if later.intent is not earlier.intent or later.intent not in (Intent.ROLL, Intent.RULE):
        return later.request != earlier.request
    if Sense.THEIR in later.sentence.pieces[0]:
        return False  # « Le garde tire, ses Armes cinétiques contre l'Esquive de Nyx ».
    subjects = (_subject(later), _subject(earlier))
    first_named = [[it.names for it in parties(each.sentence)[:1]] for each in (later, earlier)]
    return subjects == (Person.CHARACTER, Person.CHARACTER) and first_named[0] != first_named[1]


def _are_meant(parts: list[_Part], whole: Ranked) -> bool:
    only_read_outs = all(part.reading.intent in READ_OUTS for part in parts)
    factual = not any(clause.mood in NOT_FACTUAL for clause in clauses(whole.sentence))
    intents = {whole.intent, *(part.reading.intent for part in parts)}
    return factual and (only_read_outs or intents.isdisjoint(_DESCRIBING))


def _only_ask_for_secrecy(parts: list[_Part], message: Sentence) -> bool:
    """« Jet de Perception. Garde ça pour toi »: the roll is secret by its other words."""
    rolls = (it.request for it in parts if it.reading.intent in (Intent.ROLL, Intent.DICE))
    return any(as_secret_as_asked(roll, message) != roll for roll in rolls)


def _use_more(parts: list[_Part], whole: Ranked) -> bool:
    """They use every name and figure that the whole does, and an anchor or a figure besides."""
    if whole.account is None:
        return True
    explained = set[int]().union(*(part.places(_explained(part.reading)) for part in parts))
    telling = set[int]().union(*(part.places(_telling(part.reading)) for part in parts))
    loses = any(piece.start not in explained for piece in whole.account.held)
    return not loses and not telling <= {piece.start for piece in whole.account.explained}


def _explained(option: Ranked) -> list[Piece]:
    if option.account:
        return option.account.explained
    return option.sentence.pieces if option.intent is Intent.RULE else []


def _telling(option: Ranked) -> list[Piece]:
    if option.candidate and option.account:
        return [option.candidate.anchor, *option.account.held]
    return option.sentence.pieces[:1]


def _subject(option: Ranked) -> Person:
    if option.candidate is None:
        return Person.NOBODY
    return clause_of(option.candidate.anchor, option.sentence).subject.person


def _points_back(option: Ranked) -> bool:
    """To the last roll or question, which a request said before it would replace."""
    by_result = option.sentence.has(Sense.THOSE_WHO_FAILED | Sense.THOSE_WHO_PASSED)
    return by_result or option.intent in _POINTING_BACK


def _names_nobody(option: Ranked) -> bool:
    by_default = option.account is not None and option.account.falls_on_speaker
    has_a_subject = _subject(option) is Person.CHARACTER or option.sentence.has(SPEAKER)
    return by_default and not has_a_subject
