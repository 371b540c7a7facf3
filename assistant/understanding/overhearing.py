"""What to act on when nobody spoke to us: a clear order, and little else."""

from assistant.requests import Chatter, NotUnderstood, Question, Request, Slot
from assistant.requests.characters import Adjust, NextTurn, StartFight
from assistant.understanding.clarity import is_clear_order
from assistant.understanding.lexicon.senses import DETAILS, MODIFYING, UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.rolls.dice import dice_pieces, read_dice
from assistant.understanding.readers.rolls.followups import read_followup
from assistant.understanding.readers.rolls.traits import CLEAR, Mention, mentions, strongest
from assistant.understanding.readers.rolls.trials import read_trial
from assistant.understanding.readers.statements.commands import read_table_command
from assistant.understanding.readers.statements.states import read_states

_TALK = Sense.STORY | Sense.IF | Sense.QUESTION_MARK | Sense.INTERROGATIVE | Sense.VERDICT
_OWN_SUBJECT = Sense.ORDER | Sense.TRAIT | Sense.CHARACTER
_LINES_IN_AN_ORDER = 3
_WORDS_IN_A_REASON = 3


def read_overheard(sentence: Sentence, traits: list[Mention]) -> Request:
    if sentence.text.strip().count("\n") >= _LINES_IN_AN_ORDER:
        return Chatter()  # A list or a quotation, such as our own help.
    request = _followup(sentence, traits) or _order(sentence, traits)
    request = request or _initiative(sentence) or _in_a_fight(sentence)
    return Chatter() if request is None or isinstance(request, NotUnderstood) else request


def _followup(sentence: Sentence, traits: list[Mention]) -> Request | None:
    """A correction checks its own clarity. To roll again, the order must be as clear as any."""
    if sentence.has(Sense.RETRY | Sense.SAME) or not sentence.has(Sense.REPAIR | Sense.CORRECTION):
        named = Sense.SAME in sentence and Sense.CHARACTER in sentence and Sense.ROLL in sentence
        retried = Sense.RETRY in sentence and (traits or Sense.ROLL in sentence)
        if not (named or retried) or not sentence.is_plain() or sentence.has(_TALK | Sense.NOT):
            return None
    return read_followup(sentence, traits)


def _order(sentence: Sentence, traits: list[Mention]) -> Request | None:
    if dice := dice_pieces(sentence):
        # A number left over is someone reading out a result.
        read_out = any_among(sentence.around(dice[0], Sense.STOP), Sense.NUMBER)
        clear = not read_out and is_clear_order(dice[0], dice[-1], sentence)
        return read_dice(_without_other_talk(dice[0], sentence)) if clear else None
    if (
        not traits
        and Sense.CHARACTER in sentence
        and Sense.ORDER in sentence
        and sentence.is_plain()
    ):
        # « Kader, fais-moi un jet » is clear but for its skill.
        nouns = [noun for noun in sentence.find(Sense.ROLL) if is_clear_order(noun, noun, sentence)]
        return read_trial(sentence, []) if nouns else None
    named = [mention for mention in traits if not (mention.free or mention.verb)]
    strong = sorted((m for m in named if m.strength >= CLEAR), key=lambda m: -m.strength)
    for mention in strong or strongest(named) or traits[:1]:
        if is_clear_order(mention.first, mention.last, sentence) and (
            mention in named or Sense.SLASH in sentence
        ):
            order = _without_other_talk(mention.first, sentence)
            request = read_trial(order, mentions(order))
            # A number left over, with no verb of command, is someone reading out a result.
            unclear = isinstance(request, Question) and request.slot is Slot.NUMBER
            return None if unclear and Sense.ORDER not in order else request
    return None


def _without_other_talk(anchor: Piece, sentence: Sentence) -> Sentence:
    """One clip may hold several people's sentences. Keep the order's, and its fragments."""
    refers_back = any_among(sentence.around(anchor, Sense.STOP), Sense.THEY | Sense.THEIR)
    kept: list[Piece] = []
    for part in sentence.parts():
        earlier = part[-1].index < anchor.index
        unknown = sum(piece.among(UNKNOWN) for piece in part)
        modifies = any_among(part, MODIFYING) and not any_among(part, _OWN_SUBJECT)
        fragment = unknown <= (_WORDS_IN_A_REASON if modifies else 0)
        if anchor in part or (
            not any_among(part, _TALK) and (fragment or (earlier and refers_back))
        ):
            kept += part
        elif earlier:
            kept += _called(part, sentence)
    return sentence.of(kept)


def _called(part: list[Piece], sentence: Sentence) -> list[Piece]:
    """The name by which a sentence calls someone, at its start or its end."""
    for piece in (part[0], *part[-2:]):
        if (
            Sense.CHARACTER in piece
            and sentence.around(piece) == [piece]
            and not any_among(part, _TALK)
        ):
            return [piece, part[-1]]
    return []


def _initiative(sentence: Sentence) -> Request | None:
    """« Tout le monde lance l'initiative » is an order to roll like any other."""
    cues = sentence.find(Sense.INITIATIVE)
    if not cues or sentence.context.fighting or not sentence.is_plain():
        return None
    ordered = any_among(sentence.leftward(cues[0]), Sense.ORDER | Sense.ROLL)
    hedged = sentence.has(_TALK | Sense.NOT | Sense.WISH | Sense.BE | Sense.YOUR | Sense.MY)
    request = read_table_command(sentence, []) if ordered and not hedged else None
    return request if isinstance(request, StartFight) else None


def _in_a_fight(sentence: Sentence) -> Request | None:
    if not sentence.context.fighting or sentence.has(_TALK):
        return None
    if Sense.NEXT_TURN in sentence and sentence.is_plain():
        clear = not sentence.has(DETAILS | Sense.BE | Sense.NOT | Sense.I)
        return NextTurn() if clear else None
    if Sense.CHARACTER in sentence and Sense.GAUGE in sentence and sentence.is_plain(but_for=2):
        hit = read_states(sentence) if not sentence.has(Sense.HAVE | Sense.NOT) else None
        past = sentence.context.last_harm
        if past and hit == past.adjust and Sense.YES in sentence:
            return None  # Said again for someone who did not hear.
        return hit if isinstance(hit, Adjust) and hit.change == "suffer" and all(hit.who) else None
    return None
