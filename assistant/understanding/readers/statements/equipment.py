"""Weapons and armour, in a sentence: « j'ai un couteau, 1d10+2 », « le même fusil que Kader »."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Request, together
from assistant.requests.characters import WriteSheet
from assistant.sheets.statblock import read_stat_block
from assistant.sheets.vocabulary import vocabulary_of
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import parties
from assistant.understanding.lexicon.senses import DETERMINERS, SIGNED, SUBJECTS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.lexicon.tokens import only_folds_to_a_verb
from assistant.understanding.lexicon.word_classes import classes_of
from assistant.understanding.readers.campaign.wordings import said
from assistant.understanding.readers.common.names import game_names
from assistant.understanding.readers.common.spans import piece_at
from assistant.understanding.readers.common.subjects import affected
from rules.sheet import Sheet

_OWNING = Sense.HAVE | Sense.SET | Sense.EQUIP | Sense.GIVE
_UNSAID = Sense.RELATIVE | Sense.ORDER | Sense.SHEET | Sense.MY | Sense.FILLER | Sense.CHARACTER
_MOST_BEGINNINGS = 5


def read_equipment(sentence: Sentence) -> Iterator[Candidate]:
    figures = [piece for piece in sentence.pieces if piece.numbers]
    if figures and (request := _described(sentence)):
        # « Cinétique » is also a skill, and « dégâts » a gauge.
        used = [*figures, *sentence.select(Sense.TRAIT | Sense.GAUGE)]
        used += (sentence.after(piece) for piece in sentence.find(Sense.MY))
        cues = cues_that_hold(equipment=True, verbless=not sentence.has(_OWNING | Sense.BE))
        yield Candidate(Intent.SHEET, request, figures[0], used, cues)
    yield from _like_another(sentence)


def _described(sentence: Sentence) -> Request | None:
    """What follows the verb is read as a stat block, or else all of « mon armure, c'est 6/6 »."""
    if Sense.DIE not in sentence and sentence.has(SIGNED | Sense.DECLARED):
        return None  # With no damage to give, those are a roll's.
    if any(Sense.SUM in sentence.before(die) for die in sentence.find(Sense.DIE)[:1]):
        return None  # « +1d4 » adds to a roll, and is no weapon's damage.
    verbs = sentence.select(_OWNING)  # « À » folds to one, so any other comes first.
    language = sentence.lexicon.language
    verb = min(
        verbs, key=lambda it: only_folds_to_a_verb(sentence.words(it), language), default=None
    )
    if verb and Sense.ADDRESSEE in verb and any_among(sentence.leftward(verb), Sense.ATTACK):
        return None  # The « à » of « je frappe l'ogre à la hache » is no « a ».
    rest = sentence.pieces[verb.index + 1 :] if verb else []
    written = _block(rest, sentence) if any(piece.numbers for piece in rest) else None
    if written is None and _may_be_a_sheets_line(sentence):
        line = [it for it in sentence.pieces if not _is_said_around_gear(it, sentence)]
        written = _block(line, sentence)
    if written is None:
        return None
    if not written.sheet.weapons and (armours := _armours_by_kind(sentence.pieces, sentence)):
        written = WriteSheet(None, Sheet(armours))
    owners = affected(verb or next(it for it in sentence.pieces if it.numbers), sentence)
    return together([replace(written, who=who) for who in owners or (None,)])


def _may_be_a_sheets_line(sentence: Sentence) -> bool:
    """« Armure 6/6 », « Ogre : massue 2d8 », « et un couteau 1d4 ». « Couteau 1d4 » is a roll."""
    if Sense.DIE not in sentence:
        return sum(len(piece.numbers) for piece in sentence.pieces) == 2 or Sense.BE in sentence
    opener = sentence.pieces[0]
    words = vocabulary_of(sentence.context.roster.language, sentence.context.roster.game)
    is_a_heading = Sense.CHARACTER in opener or words.heading(sentence.words(opener)) is not None
    last = next((party.last for party in parties(sentence) if party.first is opener), opener)
    is_headed = is_a_heading and sentence.words(sentence.after(last)) == ":"
    is_added = Sense.AND in opener and Sense.INDEFINITE in sentence.after(opener)
    is_stated = Sense.BE in sentence and sentence.has(Sense.MY | Sense.CHARACTER)
    return is_stated or ((is_headed or is_added) and Sense.WEAPON not in sentence)


def _is_said_around_gear(piece: Piece, sentence: Sentence) -> bool:
    owns = Sense.OF in piece and Sense.CHARACTER in sentence.after(piece, DETERMINERS)
    return owns or (piece.among(Sense.BE | _OWNING) and not piece.numbers)


def _block(pieces: list[Piece], sentence: Sentence) -> WriteSheet | None:
    """From the first noun that begins one: in « un gilet, armure 6/6 », the second."""
    roster = sentence.context.roster
    pieces = [it for it in pieces if not (it.denied or _says_where_to_note(it, sentence))]
    pieces = [
        it for it in pieces if not (_brings_gear_in(it, sentence) or _labels_a_skill(it, sentence))
    ]
    nouns = [at for at, piece in enumerate(pieces) if _may_be_gear(piece, sentence)]
    for start in nouns[:_MOST_BEGINNINGS]:
        # A stat block gives a weapon's skill after its damage.
        ordered = sorted(pieces[start:], key=lambda piece: _is_a_weapons_skill(piece, sentence))
        text = "".join(_in_figures(piece, sentence) + _gap(piece, sentence) for piece in ordered)
        written = read_stat_block(" ".join(text.split()), roster.language, roster.game)
        if written.sheet.weapons or set(written.sheet.scores) & set(sentence.game.stats):
            return written
        if written.unread and _is_an_owned_weapon(pieces[start], sentence):
            return written  # Of no known kind: the table is told so, and no die is rolled.
    return None


def _brings_gear_in(piece: Piece, sentence: Sentence) -> bool:
    """The verb of « (il) sort une vibrolame »."""
    is_led = sentence.before(piece).among(SUBJECTS | Sense.AND | Sense.CHARACTER | Sense.PAUSE)
    is_a_word = not (piece.numbers or piece.among(Sense.AND | Sense.PAUSE | Sense.WEAPON))
    return is_led and is_a_word and Sense.INDEFINITE in sentence.after(piece)


def _labels_a_skill(piece: Piece, sentence: Sentence) -> bool:
    """« Compétence (Lames) » is no weapon's name."""
    words = vocabulary_of(sentence.context.roster.language, sentence.context.roster.game)
    is_a_label = words.is_label(sentence.words(piece), "particular")
    return is_a_label and Sense.TRAIT in sentence.after(piece, Sense.PAUSE)


def _says_where_to_note(piece: Piece, sentence: Sentence) -> bool:
    """« (Ajoute un couteau) à mes armes »."""
    places = (range(it.tokens.start - 1, it.tokens.stop) for it in said(sentence, "gear"))
    return any(
        piece.tokens.start in it for it in places if Sense.TOWARD in piece_at(it[0], sentence)
    )


def _is_an_owned_weapon(noun: Piece, sentence: Sentence) -> bool:
    """« Il a un injecteur 1d10 »."""
    article = sentence.before(noun)
    is_owned = Sense.INDEFINITE in article and Sense.HAVE in sentence.before(article)
    return is_owned and Sense.DIE in sentence.after(noun)


def _is_a_weapons_skill(piece: Piece, sentence: Sentence) -> bool:
    """With a figure of its own, it is a score: « Discrétion +6 et un cimeterre 1d6 »."""
    following = sentence.after(piece)
    is_the_weapon = Sense.INDEFINITE in sentence.before(piece)  # « Un fusil de chasse ».
    has_no_score = not following.numbers or Sense.DIE in following
    return Sense.TRAIT in piece and has_no_score and not is_the_weapon


def _gap(piece: Piece, sentence: Sentence) -> str:
    """What joins the words of « fusil d'assaut » stays."""
    mark = sentence.text[piece.end : piece.end + 2]
    return mark[0] if mark[:1] in "'’-" and mark[1:].isalpha() and not piece.among(_UNSAID) else " "


def _armours_by_kind(pieces: list[Piece], sentence: Sentence) -> dict[str, int]:
    """« Une armure de 10 en énergie et 8 en cinétique »: each figure is for the kind after it."""
    armours = {}
    kinds = {name.tokens.start: name.key for name in game_names("armours", sentence)}
    for figure in (piece for piece in pieces if piece.numbers):
        word = sentence.after(figure, Sense.IN | Sense.VERSUS | DETERMINERS)
        kind = next((kinds[position] for position in word.tokens if position in kinds), None)
        if kind is None:
            return {}
        armours[kind] = figure.number
    return armours


def _may_be_gear(piece: Piece, sentence: Sentence) -> bool:
    """« Des griffes » is spelt like a verb."""
    is_a_noun = sentence.before(piece).among(DETERMINERS | Sense.PLURAL | Sense.EQUIP)
    if Sense.TRAIT in piece and not _is_a_weapons_skill(piece, sentence):
        return Sense.HAS_SCORE not in sentence  # A score then stands before its trait.
    return piece.among(Sense.WORD | Sense.WEAPON) or (Sense.STRIKE in piece and is_a_noun)


def _like_another(sentence: Sentence) -> Iterator[Candidate]:
    """Only for the GM, since it would show a player another's figures."""
    named, context = parties(sentence), sentence.context
    gear = [it for it in sentence.select(Sense.WEAPON | Sense.EQUIP) if _is_the_same(it, sentence)]
    if not (gear and len(named) == 2 and context.game_master):
        return
    owners, model = named
    weapons = context.sheet_of(model.names[0]).weapons
    if Sense.WEAPON in gear[0]:
        weapons = tuple(it for it in weapons if it.name in gear[0].senses[Sense.WEAPON])
    if weapons and Sense.RELATIVE in sentence.after(gear[0]):
        request = together([WriteSheet(who, Sheet(weapons=weapons)) for who in owners.names])
        used = [sentence.before(gear[0]), gear[0], model.first]
        yield Candidate(Intent.SHEET, request, gear[0], used, ["equipment", "like another's"])


def _is_the_same(gear: Piece, sentence: Sentence) -> bool:
    previous = sentence.tokens[max(gear.tokens.start - 1, 0)]
    return "copying" in classes_of(previous.word, sentence.lexicon.language)


def _is_kept_in_words(piece: Piece, sentence: Sentence) -> bool:
    """« 6 coups », and the « à deux » of « hache à deux mains »."""
    roster = sentence.context.roster
    words = vocabulary_of(roster.language, roster.game)
    if piece.numbers and words.mentions(sentence.words(piece), "rounds"):
        return any(map(str.isdigit, sentence.words(piece)))
    following = sentence.after(piece)
    counted = (following, sentence.after(following)) if Sense.TOWARD in piece else (following,)
    return any(words.is_label(sentence.words(piece, it), "grip") for it in counted if it.end) or (
        words.is_label(sentence.words(sentence.before(piece), following), "grip")
    )


def _in_figures(piece: Piece, sentence: Sentence) -> str:
    if Sense.DIE in piece:
        return f"{piece.numbers[0] if len(piece.numbers) > 1 else 1}d{piece.number}"
    if Sense.TRAIT in piece:
        return f", {sentence.words(piece)}"
    if _is_kept_in_words(piece, sentence):
        return sentence.words(piece)
    if piece.numbers and Sense.BEFORE_ARMOUR in piece:  # « Pénétration six ».
        return f"{sentence.tokens[piece.tokens.start].word} {piece.number}"
    if Sense.TOWARD in piece and sentence.after(piece, DETERMINERS).among(
        Sense.CHARACTER | Sense.NUMBER
    ):
        return ""
    if piece.among(SIGNED):
        return f"{piece.signed:+}"
    if Sense.AND in piece or Sense.INDEFINITE in piece:
        return "," if Sense.AND in piece else ""
    if piece.numbers and Sense.NOISE not in piece:
        # Aloud, « 6/8 » is « six huit » or « six sur huit ».
        is_second = Sense.DIE not in sentence and sentence.before(piece, Sense.TOWARD).numbers
        return f"{'/' * bool(Sense.DIVIDE in piece or is_second)}{piece.number}"
    return "" if piece.among(_UNSAID) else sentence.words(piece)
