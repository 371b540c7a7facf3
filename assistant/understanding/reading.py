"""Decide what is asked. The readers are tried in order, and the first that is sure wins."""

from msgspec.structs import replace

import locales
from assistant import limits
from assistant.requests import Chatter, NotUnderstood, Request, Trouble
from assistant.requests.rolls import RollDice
from assistant.requests.table import Help
from assistant.understanding import questions
from assistant.understanding.answers import read_answer
from assistant.understanding.changes import read_changes, read_scores, read_spending
from assistant.understanding.commands import read_table_command
from assistant.understanding.context import Context
from assistant.understanding.definitions import read_definition
from assistant.understanding.dice import dice_pieces, read_dice
from assistant.understanding.followups import read_followup
from assistant.understanding.mood import asks_about, is_forbidden, is_question
from assistant.understanding.overhearing import read_overheard
from assistant.understanding.own_words import expanded
from assistant.understanding.people import parties
from assistant.understanding.repairs import repaired
from assistant.understanding.senses import DETAILS, MODIFYING, Sense, senses
from assistant.understanding.sentence import Sentence
from assistant.understanding.spotting import spot
from assistant.understanding.traits import CLEAR, Mention, mentions, strongest
from assistant.understanding.trials import attack_sides, read_trial
from rules import dice

_TELLING = DETAILS | senses(Sense.TRAIT, Sense.VERB, Sense.CHARACTER, Sense.REPAIR, Sense.DIE)
_ORDERING = senses(Sense.ROLL, Sense.ORDER, Sense.SLASH)
_GIVEAWAYS_NEEDED = 2


def understand(text: str, context: Context) -> Request:
    """What the words ask for. It changes nothing, and never raises on what a user can write."""
    if len(text) > limits.MESSAGE_CHARACTERS:
        return NotUnderstood(Trouble.TOO_LONG) if context.addressed else Chatter()
    if notation := dice.parse(text.strip().lower()):
        return RollDice(notation)
    sentence = _addressed(_in_its_language(spot(text, context)))
    context = sentence.context
    if not sentence.pieces:
        called = context.addressed and text.strip()
        return (
            (Help() if called != sentence.text.strip() else NotUnderstood())
            if context.addressed
            else Chatter()
        )
    if context.addressed:
        request = questions.read_command(sentence.text, context) or read_definition(sentence)
        if request:
            return request
    sentence = _in_plain_words(sentence)
    if sum(piece.among(_TELLING) for piece in sentence.pieces) > limits.PIECES_PER_REQUEST:
        return NotUnderstood(Trouble.TOO_LONG) if context.addressed else Chatter()
    sentence = repaired(sentence)
    traits = mentions(sentence)
    if context.pending and (answer := read_answer(context.pending, sentence, traits)):
        return answer
    return _request(sentence, traits) if context.addressed else read_overheard(sentence, traits)


def pieces_of(text: str, context: Context) -> Sentence:
    """The message as it is finally read: own words spelt out, second thoughts in place."""
    return repaired(_in_plain_words(_addressed(_in_its_language(spot(text, context)))))


def _in_its_language(sentence: Sentence) -> Sentence:
    """A guest's sentence in another language is read in that language."""
    unknown = {sentence.words(piece).lower() for piece in sentence.find(Sense.WORD)}
    roster = sentence.context.roster
    for language in locales.LANGUAGES if len(unknown) >= _GIVEAWAYS_NEEDED else ():
        giveaways = unknown.intersection(locales.data(language, "choice")["giveaways"])
        if language != roster.language and giveaways:
            other = spot(
                sentence.text, replace(sentence.context, roster=replace(roster, language=language))
            )
            if len(other.find(Sense.WORD)) <= len(sentence.find(Sense.WORD)) - _GIVEAWAYS_NEEDED:
                return other
    return sentence


def _addressed(sentence: Sentence) -> Sentence:
    """A message that begins or ends with our name is for us, and the name has then served."""
    words = [p for p in sentence.pieces if not p.among(senses(Sense.PAUSE, Sense.FILLER))]
    for name in (*words[:1], *words[-1:]):
        if Sense.WAKE in name and Sense.ARTICLE not in sentence.before(name):
            text = sentence.text[: name.start] + sentence.text[name.end :].lstrip(" ,:")
            return spot(text.strip(" ,"), replace(sentence.context, addressed=True))
    return sentence


def _in_plain_words(sentence: Sentence) -> Sentence:
    context = sentence.context
    text = expanded(sentence.text, context.own_words, context.roster.language)
    return sentence if text == sentence.text else spot(text, context)


def _request(sentence: Sentence, traits: list[Mention]) -> Request:
    if request := read_table_command(sentence, traits):
        return request
    if request := _odds(sentence, traits):
        return request
    if _asks_about_rules(sentence, traits):
        return questions.read_question(sentence.text, sentence.context) or NotUnderstood()
    if dice_pieces(sentence) and not _rolls_a_test(sentence, traits):
        return read_dice(sentence)
    clear = [mention for mention in traits if mention.strength >= CLEAR]
    rolls = Sense.MOVE in sentence or (clear and Sense.HEAL not in sentence)
    fresh = clear and sentence.has(senses(Sense.MINUS, Sense.SITUATION, Sense.DECLARED))
    return (
        read_scores(sentence, traits)
        or (None if fresh or Sense.MOVE in sentence else read_spending(sentence))
        or (None if rolls or _amends(sentence) else _changes(sentence, traits))
        or (None if Sense.MOVE in sentence else read_followup(sentence, traits))
        or _trial(sentence, traits)
        or questions.read_question(sentence.text, sentence.context, sure=False)
        or _nearest(sentence, traits)
    )


def _changes(sentence: Sentence, traits: list[Mention]) -> Request | None:
    ordered = Sense.ROLL in sentence or (traits and sentence.has(_ORDERING))
    attacks = Sense.GAUGE not in sentence and attack_sides(sentence, traits, parties(sentence))
    return (
        None
        if ordered or attacks or Sense.RETRY in sentence or Sense.SAME in sentence
        else read_changes(sentence)
    )


def _amends(sentence: Sentence) -> bool:
    """« J'étais au sol » is about the last roll; « je suis au sol » lasts."""
    cued = sentence.has(senses(Sense.CORRECTION)) or (
        sentence.has(senses(Sense.REPAIR, Sense.REMOVE))
        and not sentence.has(
            senses(Sense.SUFFER, Sense.HEAL, Sense.FALL, Sense.ENDING, Sense.GAUGE)
        )
    )
    return cued and Sense.SITUATION in sentence and sentence.context.last_roll(None) is not None


def _rolls_a_test(sentence: Sentence, traits: list[Mention]) -> bool:
    """« Perception au d100 » names the test's own die."""
    hundred = [piece.numbers[-2:] in ((100,), (1, 100)) for piece in dice_pieces(sentence)]
    announced = any(mention.strength > CLEAR for mention in traits)
    return (
        all(hundred) and announced and sentence.has(senses(Sense.ROLL, Sense.DECLARED, Sense.SCORE))
    )


def _odds(sentence: Sentence, traits: list[Mention]) -> Request | None:
    if not sentence.affirmed(Sense.ODDS):
        return None
    if dice_pieces(sentence):
        return read_dice(sentence)
    traits = [mention for mention in traits if not mention.free]
    short = sentence.is_plain() and not sentence.has(senses(Sense.USE, Sense.RULE_TALK))
    if traits or Sense.MOVE in sentence or short or Sense.ATTACK in sentence:
        return read_trial(sentence, traits)
    return None


def _asks_about_rules(sentence: Sentence, traits: list[Mention]) -> bool:
    anchors = [(mention.first, mention.last) for mention in strongest(traits)]
    anchors += [(piece, piece) for piece in (*dice_pieces(sentence), *sentence.find(Sense.MOVE))]
    if anchors:
        return all(asks_about(first, last, sentence) for first, last in anchors)
    if sentence.has(senses(Sense.INTERROGATIVE, Sense.RULE_TALK, Sense.IF)):
        return is_question(sentence) or (
            Sense.IF in sentence
            and not sentence.has(senses(Sense.REPAIR, Sense.CORRECTION, Sense.RETRY))
        )
    requested = sentence.has(senses(Sense.WISH)) and sentence.has(
        senses(Sense.RETRY, Sense.ROLL, Sense.ADDITION, Sense.REMOVE, Sense.SAME)
    )
    follows = sentence.context.last_odds and Sense.AND in sentence.pieces[0]
    personal = (
        sentence.has(senses(Sense.YOU, Sense.ME, Sense.RETRY, Sense.ROLL)) and sentence.is_plain()
    )
    return Sense.QUESTION_MARK in sentence and not (
        follows or (requested and personal) or Sense.CORRECTION in sentence
    )


def _trial(sentence: Sentence, traits: list[Mention]) -> Request | None:
    ordered = sentence.has(_ORDERING)
    if best := strongest(traits):
        if is_forbidden(best[0].first, sentence):
            return NotUnderstood(Trouble.NOT_AN_ORDER)
        acted = best[0].verb and not best[0].first.guessed
        wanted = ordered or acted or sentence.has(DETAILS) or sentence.is_plain()
        if best[0].strength >= CLEAR or wanted:
            return read_trial(sentence, traits)
    elif any(piece.denied for piece in sentence.find(Sense.TRAIT)):
        return NotUnderstood(Trouble.NOT_AN_ORDER)
    asked = sentence.has(senses(Sense.ROLL, Sense.SLASH, Sense.MOVE, Sense.OPPOSED))
    terse = (
        ordered or sentence.has(senses(Sense.DECLARED, Sense.SCORE) | MODIFYING)
    ) and sentence.is_plain()
    if asked or terse or attack_sides(sentence, [], parties(sentence)):
        return read_trial(sentence, [])
    return None


def _nearest(sentence: Sentence, traits: list[Mention]) -> NotUnderstood:
    """Not understood, with the nearest sentence that would work."""
    roster = sentence.context.roster
    templates = locales.data(roster.language, "vocabulary")["nearest"]
    for mention in strongest(traits)[:1]:
        trait = locales.name_of(roster.language, roster.game, "traits", mention.terms[0][0])
        return NotUnderstood(nearest=templates["trait"].format(trait=trait))
    near = next(
        (sense for sense in templates if sense != "trait" and Sense(sense) in sentence), None
    )
    return NotUnderstood(nearest=templates[near] if near else "")
