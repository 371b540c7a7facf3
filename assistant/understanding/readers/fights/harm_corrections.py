"""Second thoughts on damage just recorded: « non, 6 », « non, c'était Nyx »."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Request, Several
from assistant.requests.table import Undo
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import MODIFYING, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.rolls.drafts import unless_absurd

_SOMETHING_ELSE = MODIFYING | (
    Sense.TRAIT
    | Sense.STAT
    | Sense.ROLL
    | Sense.DIE
    | Sense.UNDO
    | Sense.ADDITION
    | Sense.QUESTION_MARK
    | Sense.HEAL
    | Sense.REMAINS
)


def read_harm_correction(sentence: Sentence) -> Iterator[Candidate]:
    if request := _corrected(sentence):
        intent = Intent.HARM if isinstance(request, Several) else Intent.ANSWER
        yield Candidate(intent, request, sentence.pieces[0], cues=["corrects harm"])


def _corrected(sentence: Sentence) -> Request | None:
    past = sentence.context.last_harm
    cued = Sense.REPAIR in sentence.pieces[0] or Sense.CORRECTION in sentence
    # A preposition may be spelt like a stat: « ac » is « avec » too.
    others = [it for it in sentence.select(_SOMETHING_ELSE) if Sense.TOWARD not in it]
    if past is None or not cued or others:
        return None
    if any(piece.value(Sense.GAUGE) != past.adjust.gauge for piece in sentence.find(Sense.GAUGE)):
        return None
    amounts = [piece.number for piece in sentence.affirmed(Sense.NUMBER)]
    named = (name or sentence.context.speaker for name in names_in(parties(sentence)))
    who = tuple(named) or past.adjust.who
    adjust = replace(past.adjust, who=who, amount=next(iter(amounts), past.adjust.amount))
    if len(amounts) > 1 or adjust == past.adjust:
        return None
    if not past.entries:
        return unless_absurd(adjust, amounts)
    # On another character the blow may raise a question, which must come before any undoing.
    undo: list[Request] = [Undo(entry=entry) for entry in past.entries]
    steps = (adjust, *undo) if set(who).isdisjoint(past.adjust.who) else (*undo, adjust)
    if amounts and set(who) < set(past.adjust.who):  # « Pour Nyx, c'était 6 »: the others' stands.
        unchanged = tuple(name for name in past.adjust.who if name not in who)
        steps = (*steps, replace(past.adjust, who=unchanged))
    return unless_absurd(Several(steps), amounts)
