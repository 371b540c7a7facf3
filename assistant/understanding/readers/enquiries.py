"""Questions about this table: a score, a state, a past roll, its cast and its settings."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from assistant.requests import InTurn, Repeat, Request
from assistant.requests.base import Who
from assistant.requests.campaign import FindNotes
from assistant.requests.characters import ShowCast, ShowSheet
from assistant.requests.table import ListWords, ShowHistory, ShowRecap, ShowSetup, ShowStatistics
from assistant.understanding import templates
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import SPEAKER, Sense, Senses
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign import notes
from assistant.understanding.readers.campaign.enquiries import counters_asked
from assistant.understanding.readers.rolls.details import is_personal
from assistant.understanding.readers.rolls.traits import mentions, readings

_MOST_AT_ONCE = 4
_SEVERAL_ROLLS = Sense.TONIGHT | Sense.LAST_EVENING | Sense.ALL | Sense.QUANTITY
# « J'ai raté quoi ? » and « les cinq derniers jets » also hold the words of a vaguer question.
_OVERRIDING = ("missed", "latest_rolls", "hurt")
_BY_TEMPLATE: dict[str, Callable[[Sentence], Request]] = {
    "armour": lambda sentence: ShowSheet(_whose(sentence)),
    "cast": lambda sentence: ShowCast(),
    "health": lambda sentence: _state(_any_gauge(sentence), sentence),
    "history": lambda sentence: ShowHistory(_whose(sentence), _evening(sentence)),
    "hurt": lambda sentence: ShowCast(hurt_only=True),
    "last_roll": lambda it: ShowHistory(_whose(it), last_roll=not it.has(_SEVERAL_ROLLS)),
    "missed": lambda sentence: ShowHistory(),
    "npcs": lambda sentence: ShowCast(npcs_only=True),
    "recap": lambda sentence: ShowRecap(Sense.LAST_EVENING in sentence),
    "repeat": lambda sentence: Repeat(),
    "setup": lambda sentence: ShowSetup(),
    "statistics": lambda sentence: ShowStatistics(_whose(sentence, Sense.MY)),
    "words": lambda sentence: ListWords(),
}


def read_enquiries(sentence: Sentence) -> Iterator[Candidate]:
    matches = list(templates.find("enquiries", sentence))
    if sentence.context.last_counter and Sense.REMAINS in sentence:  # It is asked of that.
        matches = [it for it in matches if it.name != "health"]
    if _asks_for_a_stat_block(sentence):
        matches = [it for it in matches if it.name != "statistics"]
    for found in [it for it in matches if it.name in _OVERRIDING] or matches:
        if found.name == "latest_rolls":
            request = ShowHistory(_whose(sentence, Sense.MY), rolls=found.numbers[0])
            yield replace(found.candidate(Intent.SHOW, request), cues=["template history"])
        else:
            yield found.candidate(Intent.SHOW, _BY_TEMPLATE[found.name](sentence))
    asks_who_is_hurt = any(it.name == "hurt" for it in matches)
    states = [] if asks_who_is_hurt else list(_states(sentence))[:1]
    yield from states
    scores = _scores(sentence)
    if len(scores) == 1:
        yield scores[0]
    if Sense.AND in sentence and not any(piece.numbers for piece in sentence.pieces):
        scores = [it for it in scores if Sense.GAUGE not in it.anchor]  # The state gives them.
        yield from _all_at_once([*states, *scores, *counters_asked(sentence)], sentence)


def _states(sentence: Sentence) -> Iterator[Candidate]:
    for piece in sentence.select(Sense.GAUGE | Sense.SITUATION):
        key = piece.value(Sense.GAUGE if Sense.GAUGE in piece else Sense.SITUATION)
        if Sense.GAUGE in piece or is_personal(key, sentence):
            yield Candidate(Intent.SHOW, _state(key, sentence), piece, cues=["state"])


def _all_at_once(asked: list[Candidate], sentence: Sentence) -> Iterator[Candidate]:
    """« Combien de PV et de grenades ? », « mes notes et mes horloges »."""
    notebooks = notes.said(sentence, "notebook")[:1]
    asked += [found.candidate(Intent.SHOW, FindNotes()) for found in notebooks]
    asked.sort(key=lambda it: it.anchor.start)
    if 1 < len(asked) <= _MOST_AT_ONCE:
        used = [piece for it in asked for piece in (it.anchor, *it.used)]
        request = InTurn(tuple(it.request for it in asked))
        yield Candidate(Intent.SHOW, request, asked[0].anchor, used, ["several things"])


def _scores(sentence: Sentence) -> list[Candidate]:
    who = _whose(sentence)
    traits = [mention for mention in mentions(sentence) if not (mention.verb or mention.free)]
    lines = [(m.first, readings(m, who, sentence)[0][0]) for m in traits]
    stats = [piece for piece in sentence.find(Sense.STAT) if Sense.GAUGE not in piece]
    lines += [(piece, piece.value(Sense.STAT)) for piece in stats]
    if not (who or sentence.has(SPEAKER)):
        return []
    if Sense.REMAINS in sentence:  # What is left of a stat is in the state.
        lines = [(at, _any_gauge(sentence) or key if at in stats else key) for at, key in lines]
    return [Candidate(Intent.SHOW, ShowSheet(who, key), at, cues=["score"]) for at, key in lines]


def _state(key: str | None, sentence: Sentence) -> Request:
    who = _whose(sentence)
    own = sentence.has(SPEAKER) and Sense.CHARACTER not in sentence
    return ShowSheet(who, key) if who or own else ShowCast()


def _any_gauge(sentence: Sentence) -> str | None:
    """Asking after one gauge shows them all."""
    return next(iter((*sentence.game.gauges, *sentence.game.pools)), None)


def _whose(sentence: Sentence, own: Senses = SPEAKER) -> Who:
    """The one character named, or the speaker's, else nobody's in particular."""
    names = [name for name in names_in(parties(sentence)) if name]
    if names:
        return names[0] if len(names) == 1 else None
    words = [set(sentence.lexicon.senses_of(token)) for token in sentence.tokens]
    singular = any(not own.isdisjoint(it) and Sense.IMPERSONAL not in it for it in words)
    return sentence.context.speaker if singular else None


def _evening(sentence: Sentence) -> int | None:
    return 1 if Sense.LAST_EVENING in sentence else 0 if Sense.TONIGHT in sentence else None


def _asks_for_a_stat_block(sentence: Sentence) -> bool:
    """The « stats » of a non-player character are its sheet, unless dice are spoken of."""
    named = (piece.value(Sense.CHARACTER) for piece in sentence.find(Sense.CHARACTER))
    is_a_sheet = any(Sense.SHEET in piece for piece in sentence.find(Sense.STATISTICS))
    return is_a_sheet and any(map(sentence.context.is_npc, named))
