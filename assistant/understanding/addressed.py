"""What is asked by words that are meant for us."""

from msgspec.structs import replace

import locales
from assistant.requests import NeverMind, NotUnderstood, Question, Request, Trouble
from assistant.requests.characters import ShowCast
from assistant.requests.rolls import DiceOdds, Odds, RollDice
from assistant.requests.rulebook import AskRule, Uncovered
from assistant.requests.table import Help, SetOption, ShowHistory, ShowRecap, ShowStatistics
from assistant.understanding.enquiries import read_enquiry
from assistant.understanding.lexicon.senses import DETAILS, MODIFYING, NAMING, Sense
from assistant.understanding.lexicon.sentence import Sentence, any_among
from assistant.understanding.mood import (
    ASKING,
    ORDERING,
    asks_about,
    is_forbidden,
    is_question,
    wonders_in_general,
)
from assistant.understanding.readers import rulebook
from assistant.understanding.readers.rolls.dice import dice_pieces, read_dice
from assistant.understanding.readers.rolls.followups import asks_for_another, read_followup
from assistant.understanding.readers.rolls.traits import CLEAR, Mention, strongest
from assistant.understanding.readers.rolls.trials import is_attack, read_trial
from assistant.understanding.readers.statements.commands import read_table_command
from assistant.understanding.readers.statements.gauges import harm_by_dice
from assistant.understanding.readers.statements.scores import (
    read_equipment,
    read_scores,
    read_specialisation,
)
from assistant.understanding.readers.statements.sheet_commands import read_sheet_command
from assistant.understanding.readers.statements.states import read_spending, read_states

_SECOND_THOUGHT = Sense.REPAIR | Sense.CORRECTION
_HAPPENING = Sense.SUFFER | Sense.HEAL | Sense.FALL | Sense.ENDING | Sense.GAUGE
_STATED = DETAILS | Sense.TRAIT | Sense.GAUGE | Sense.SHEET | Sense.ENDING
_PERCENTILE = ((100,), (1, 100))


def read_addressed(sentence: Sentence, traits: list[Mention]) -> Request:
    if enquiry := read_enquiry(sentence, traits):
        return enquiry
    readers = (read_sheet_command, _table_command, _odds, _rules, _statement, _dice, _roll)
    request = next(filter(None, (reader(sentence, traits) for reader in readers)), None)
    if _may_be_a_question(request, sentence, traits):
        request = _sure_question(sentence) or request
    return request or _nearest(sentence, traits)


def _may_be_a_question(request: Request | None, sentence: Sentence, traits: list[Mention]) -> bool:
    """Questions have too many forms to list. A reading that leads nowhere hints at one."""
    if isinstance(request, AskRule | Uncovered | Odds | DiceOdds | ShowCast):
        return False
    if isinstance(request, ShowStatistics):
        return sentence.has(Sense.SITUATION | Sense.USE)
    if isinstance(request, SetOption) and Sense.QUESTION_MARK not in sentence:
        return False
    if wonders_in_general(sentence):
        return True
    if request is None:
        return not (traits or sentence.context.pending) or is_question(sentence)
    if isinstance(request, ShowHistory | ShowRecap):
        return not sentence.is_plain() or sentence.has(Sense.SITUATION | Sense.USE)
    stuck = isinstance(request, NotUnderstood) or (
        isinstance(request, Question) and not (traits and Sense.ROLL in sentence)
    )
    ordered = Sense.ORDER in sentence and Sense.ROLL in sentence
    return stuck and (is_question(sentence) or not (ordered or sentence.is_plain(but_for=1)))


def _sure_question(sentence: Sentence) -> Request | None:
    found = rulebook.read_question(sentence.text, sentence.context, sure=False)
    return found if isinstance(found, AskRule) or found.other_game else None


def _table_command(sentence: Sentence, traits: list[Mention]) -> Request | None:
    """« On peut prendre son temps ? » and « comment est décidé l'ordre des tours ? » ask a rule."""
    command = read_table_command(sentence, traits)
    if command == NeverMind() and sentence.context.last_odds and Sense.GO_AHEAD in sentence:
        return None
    terse = sentence.is_plain() and not sentence.has(ASKING)
    of_the_moment = isinstance(command, ShowCast) and (sentence.context.fighting or terse)
    of_the_moment |= terse and Sense.YOU in sentence  # « Tu nous remets les derniers jets ? »
    wonders = (
        command
        and is_question(sentence)
        and not (of_the_moment or isinstance(command, Help | ShowStatistics))
    )
    return (_sure_question(sentence) if wonders else None) or command


def _odds(sentence: Sentence, traits: list[Mention]) -> Request | None:
    if not sentence.affirmed(Sense.ODDS):
        return None
    if dice_pieces(sentence):
        return read_dice(sentence)
    listed = [mention for mention in traits if not mention.free]
    terse = sentence.is_plain() and not sentence.has(Sense.USE | Sense.RULE_TALK | Sense.VERDICT)
    scored = Sense.SCORE in sentence and Sense.ROLL in sentence
    if listed or terse or scored or Sense.MOVE in sentence or is_attack(sentence, []):
        return read_trial(sentence, listed)
    return None


def _rules(sentence: Sentence, traits: list[Mention]) -> Request | None:
    anchors = [mention.first for mention in strongest(traits)]
    anchors += (*dice_pieces(sentence), *sentence.find(Sense.MOVE))
    asks = all(asks_about(piece, sentence) for piece in anchors) if anchors else _asks(sentence)
    return rulebook.read_question(sentence.text, sentence.context) if asks else None


def _asks(sentence: Sentence) -> bool:
    """Whether a sentence that names nothing to roll is a question about the rules."""
    second_thought = Sense.CORRECTION in sentence or (
        Sense.REPAIR in sentence.pieces[0] and Sense.INTERROGATIVE not in sentence
    )
    cued = second_thought and sentence.has(DETAILS | Sense.HELPS)
    corrects = cued and sentence.context.last_roll(None) is not None
    if sentence.has(ASKING):
        return is_question(sentence) and not (corrects and Sense.QUESTION_MARK not in sentence)
    if Sense.QUESTION_MARK not in sentence:
        return Sense.IF in sentence.pieces[0] and not sentence.has(_SECOND_THOUGHT)
    follows = sentence.context.last_odds and Sense.AND in sentence.pieces[0]
    # « Je peux réessayer ? » asks leave; « on peut réessayer ? » asks for the rule.
    asks_leave = sentence.has(Sense.RETRY | Sense.ROLL | Sense.SAME) and sentence.is_plain()
    if follows or corrects or asks_for_another(sentence):
        return False
    return not (asks_leave and not sentence.has(Sense.IF | Sense.BE))


def _statement(sentence: Sentence, traits: list[Mention]) -> Request | None:
    if any(
        Sense.QUESTION_MARK in part[-1] and any_among(part, _STATED) for part in sentence.parts()
    ):
        return None  # A question changes nothing.
    written = read_specialisation(sentence, traits) or read_scores(sentence, traits)
    if request := written or read_equipment(sentence):
        return request
    if sentence.has(Sense.MOVE | Sense.DIE):
        return None
    named = any(_is_an_action(mention, sentence) for mention in traits)
    spent_on_a_new_roll = named and sentence.has(MODIFYING | Sense.DECLARED | Sense.ORDER)
    if not spent_on_a_new_roll and (request := read_spending(sentence)):
        return request
    repeats = sentence.has(Sense.RETRY | Sense.SAME) and not sentence.has(
        Sense.HEAL | Sense.SUFFER | Sense.ENDING
    )
    rolls = named or repeats or (traits and sentence.has(ORDERING))
    if rolls or _is_about_the_last_roll(sentence) or is_attack(sentence, traits):
        return None
    return (
        None if Sense.ROLL in sentence and not sentence.has(_HAPPENING) else read_states(sentence)
    )


def _is_an_action(mention: Mention, sentence: Sentence) -> bool:
    """« J'esquive, je suis au sol » rolls; « Kader glisse en escaladant et tombe » does not."""
    if mention.strength >= CLEAR or Sense.DECLARED in sentence:
        return True
    if mention.verb:
        own = Sense.I in sentence.before(mention.first, Sense.ME | Sense.ARTICLE)
        return own and not sentence.has(_HAPPENING)
    return mention.first.index == 0


def _is_about_the_last_roll(sentence: Sentence) -> bool:
    """« J'étais au sol » corrects a roll; « je suis au sol » lasts."""
    unsaid = sentence.has(Sense.REPAIR | Sense.REMOVE) and not sentence.has(_HAPPENING)
    cued = Sense.CORRECTION in sentence or unsaid
    return cued and Sense.SITUATION in sentence and sentence.context.last_roll(None) is not None


def _dice(sentence: Sentence, traits: list[Mention]) -> Request | None:
    """Dice written out are plain dice, unless they are only the test's own: « un jet au d100 »."""
    dice = dice_pieces(sentence)
    announced = any(m.strength > CLEAR for m in traits) and sentence.has(Sense.ROLL | Sense.SCORE)
    tested = announced or (traits and Sense.DECLARED in sentence)
    own = tested and all(piece.numbers in _PERCENTILE for piece in dice)
    # « Jet de VOL x3, 1d10 de stress si c'est raté »: those dice are for later.
    after = bool(dice and traits) and announced and traits[0].last.index < dice[0].index
    later = after and any_among(sentence.around(dice[0]), Sense.IF | Sense.OR)
    if not dice or own or later:
        return None
    request = read_dice(sentence)
    if isinstance(request, RollDice):
        return replace(request, harm=harm_by_dice(dice[0], sentence))
    return request


def _roll(sentence: Sentence, traits: list[Mention]) -> Request | None:
    if Sense.MOVE not in sentence and (followup := read_followup(sentence, traits)):
        return followup
    ordered = sentence.has(ORDERING)
    if best := strongest(traits):
        if is_forbidden(best[0].first, sentence):
            return NotUnderstood(Trouble.NOT_AN_ORDER)
        if not ordered and _is_about_a_sheet(best[0], sentence):
            return None
        acted = (best[0].verb or sentence.has(NAMING)) and not best[0].first.guessed
        wanted = ordered or acted or sentence.has(DETAILS | Sense.PLEASE) or sentence.is_plain()
        leads = (
            best[0].first.index == 0 and sentence.is_plain(but_for=1) and Sense.BE not in sentence
        )
        if best[0].strength >= CLEAR or wanted or leads:
            return read_trial(sentence, traits)
    elif any(piece.denied for piece in sentence.find(Sense.TRAIT)):
        return NotUnderstood(Trouble.NOT_AN_ORDER)
    terse = sentence.is_plain() and sentence.has(
        ORDERING | MODIFYING | Sense.DECLARED | Sense.SCORE
    )
    announced = sentence.has(Sense.ROLL | Sense.SLASH | Sense.MOVE | Sense.OPPOSED)
    return read_trial(sentence, []) if terse or announced or is_attack(sentence, []) else None


def _is_about_a_sheet(mention: Mention, sentence: Sentence) -> bool:
    """A change of score that could not be read must not be rolled instead."""
    clause = sentence.around(mention.first)
    unwritten = Sense.SHEET in sentence and not any_among(clause, MODIFYING | Sense.DECLARED)
    owned = any_among(clause, Sense.HAVE) and Sense.IN in sentence.before(mention.first)
    wished = owned and any_among(clause, Sense.WISH | Sense.NOT) and any_among(clause, Sense.NUMBER)
    return unwritten or wished


def _nearest(sentence: Sentence, traits: list[Mention]) -> NotUnderstood:
    """Not understood, with the nearest sentence that would work."""
    language, game = sentence.context.roster.language, sentence.context.roster.game
    trait = next((mention.terms[0][0] for mention in strongest(traits)), "")
    for sense, example in locales.data(language, "vocabulary")["nearest"].items():
        if Sense(sense) in sentence:
            name = locales.name_of(language, game, "traits", trait)
            return NotUnderstood(nearest=example.format(trait=name))
    return NotUnderstood()
