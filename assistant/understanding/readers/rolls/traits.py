"""Which trait is meant, when the story around the order holds other words that are skills."""

from itertools import pairwise

from msgspec import Struct

from assistant.plain_text import capitalised
from assistant.requests.base import Who
from assistant.understanding.candidates import cues_that_hold
from assistant.understanding.lexicon.senses import (
    DETAILS,
    DETERMINERS,
    MODIFYING,
    PADDING,
    SUBJECTS,
    Sense,
)
from assistant.understanding.lexicon.sentence import (
    EDGE,
    Piece,
    Sentence,
    any_among,
    once_per_sentence,
)
from assistant.understanding.lexicon.tokens import fold
from rules.sheet import split_field, with_field

CLEAR = 2
"""The strength from which a mention is more than a word of the story."""

BELONGING = "is_a_belonging"
"""The cue of a thing that someone owns, and that only bears a skill's name."""

_ANNOUNCING = Sense.ROLL | Sense.SLASH | Sense.ODDS
_WITHIN_ANNOUNCEMENT = PADDING | Sense.OF | Sense.IN | Sense.TOWARD | Sense.SECRET | Sense.HALF
_BEFORE_DETAIL = Sense.TOWARD | Sense.PAUSE | Sense.FILLER | Sense.BE | Sense.ARTICLE
_OPENING = Sense.PAUSE | Sense.CHARACTER | Sense.VERSUS | Sense.OR | Sense.AND
_CLOSING = (_OPENING - {Sense.AND}) | MODIFYING | Sense.EVERYONE | Sense.FOR | Sense.INSTEAD
_CLOSING |= Sense.I | Sense.NOT
_OWNER = Sense.CHARACTER | Sense.POSSESSIVE
_STRENGTHS = {
    "announced": 3,
    "after_an_order": 2,
    "before_a_detail": 2,
    "set_apart": 2,
    "capital": 2,
    "owned": 1,
    "on_a_sheet": 1,
    "unlisted": 0,
    "guessed": -1,
    "in_a_story": -1,
    "has_a_complement": -2,
    "is_an_object": -2,
    BELONGING: 0,
    "verb": -3,
}
_SHORTEST_ABBREVIATION = 3
_WORDS_PER_TRAIT = 3


class Mention(Struct):
    """A trait as said: one, a sum, or a multiple. Each term lists what it may be."""

    first: Piece
    last: Piece
    terms: tuple[tuple[str, ...], ...]
    times: int = 1
    halved: bool = False
    aptitude: str = ""  # In place of the skill's own.
    verb: bool = False
    free: bool = False  # In no list, and on no sheet.
    cues: tuple[str, ...] = ()  # What makes it look like an order, or like a word of the story.
    strength: int = 0


@once_per_sentence
def mentions(sentence: Sentence) -> list[Mention]:
    found: list[Mention] = []
    for piece in sentence.select(Sense.TRAIT | Sense.VERB):
        if piece.denied or _is_a_gun_put_aside(piece, sentence):
            continue
        term = piece.senses.get(Sense.TRAIT) or piece.senses[Sense.VERB]
        term = _as_a_save(piece, term, sentence)
        if found and _adds_to(found[-1], piece, term, sentence):
            found[-1].last, found[-1].terms = piece, (*found[-1].terms, term)
        elif found and _narrows(found[-1], piece, sentence):
            found[-1].last, found[-1].terms = piece, (term,)
        elif found and (swap := _with_another_aptitude(found[-1], piece, sentence)):
            found[-1].last, found[-1].terms, found[-1].aptitude = piece, ((swap[0],),), swap[1]
        else:
            found.append(Mention(piece, piece, (term,), verb=_is_verb(piece, sentence)))
    for mention in found:
        _complete(mention, sentence)
    found = [mention for mention in found if not _only_resembles(mention, sentence)]
    if Sense.WORD in sentence or not found:
        found += _unlisted(sentence, found)
    found.sort(key=lambda mention: mention.first.index)
    for first, second in pairwise(found):
        link = sentence.before(second.first, _WITHIN_ANNOUNCEMENT | Sense.ROLL)
        # « Force (Intimidation) » pairs a skill with another aptitude than its own.
        paired = Sense.BRACKET in link and sentence.before(link) is first.last
        if Sense.OR in link or (paired and sentence.game.takes_target):
            first.strength = second.strength = max(first.strength, second.strength)
    return found


def _only_resembles(mention: Mention, sentence: Sentence) -> bool:
    """« Je lance détection de la magie » names a spell, and misspells no skill."""
    is_a_name = "has_a_complement" in mention.cues and Sense.OF in sentence.after(mention.last)
    return is_a_name and mention.first.guessed and "announced" not in mention.cues


def _is_a_gun_put_aside(piece: Piece, sentence: Sentence) -> bool:
    """« Fusil vide, je le frappe au couteau » is no test of rifles."""
    if not (Sense.WEAPON in piece and Sense.TRAIT in piece) or Sense.SHOOT in sentence:
        return False
    strikes_with_another = Sense.STRIKE in sentence and len(sentence.find(Sense.WEAPON)) > 1
    return strikes_with_another and piece.value(Sense.TRAIT) in sentence.game.ranged


def strongest(found: list[Mention]) -> list[Mention]:
    """The mention that is meant or, if it is too close to call, its rivals with it."""
    if not found:
        return []
    best = max(mention.strength for mention in found)
    floor = max(best - 1, CLEAR) if best >= CLEAR else best
    close = {(m.terms, m.times): m for m in found if m.strength >= floor}
    return list(close.values())


def readings(mention: Mention, who: Who, sentence: Sentence) -> list[tuple[str, ...]]:
    """The traits that a mention can stand for on this character's sheet: one, if it is clear."""
    owned = sentence.context.sheet_of(who).scores
    options: list[tuple[str, ...]] = [()]
    for term in mention.terms:
        candidates = list(dict.fromkeys(term))
        aptitudes = [trait for trait in candidates if trait in sentence.game.aptitudes]
        if aptitudes and len(candidates) > 1:
            shouted = sentence.words(mention.first).isupper()
            if shouted or mention.times > 1 or len(mention.terms) > 1:
                candidates = aptitudes
            else:
                skills = [trait for trait in candidates if trait not in aptitudes]
                candidates = [skill for skill in skills if skill in owned] or candidates
        elif candidates[0] not in owned:
            fields = [trait for trait in owned if split_field(trait)[0] == candidates[0]]
            candidates = [*fields, *candidates[1:]] if fields else candidates
        options = [(*start, trait) for start in options for trait in candidates]
    return options


def fills_a_gap(sentence: Sentence) -> bool:
    """A bare « FOR 40 », from someone whose sheet has other aptitudes and lacks that one."""
    said = [it for it in sentence.pieces if not it.among(Sense.FILLER | Sense.PAUSE | Sense.AND)]
    if len(said) != 2 or Sense.TRAIT not in said[0] or Sense.NUMBER not in said[1]:
        return False
    aptitudes, owned = set(sentence.game.aptitudes), sentence.context.sheet_of(None).scores
    meant = set(said[0].senses[Sense.TRAIT])
    return bool(meant & aptitudes) and meant.isdisjoint(owned) and not aptitudes.isdisjoint(owned)


def free_name(first: Piece, sentence: Sentence) -> tuple[str, Piece]:
    """The trait that unknown words name, and the last of them."""
    last = first
    for _ in range(_WORDS_PER_TRAIT - 1):
        if Sense.WORD not in sentence.after(last):
            break
        last = sentence.after(last)
    words = sentence.words(first, last).replace(":", " ")
    return capitalised(words), last


def _is_verb(piece: Piece, sentence: Sentence) -> bool:
    """« Je fouille », « je l'esquive », « le garde fouille Kader »."""
    if Sense.TRAIT not in piece:
        return True
    subject = sentence.before(piece, Sense.ME | Sense.GLUE)
    if Sense.ARTICLE in subject:
        return sentence.before(subject).among(Sense.I | Sense.THEY)
    transitive = sentence.after(piece).among(DETERMINERS | Sense.CHARACTER)
    named = Sense.CHARACTER in subject and transitive and sentence.words(piece).islower()
    return named or (subject.among(SUBJECTS) and Sense.ORDER not in subject)


def _as_a_save(piece: Piece, term: tuple[str, ...], sentence: Sentence) -> tuple[str, ...]:
    """« Jet de sauvegarde contre le poison, en Constitution »."""
    if not (Sense.SAVE in sentence and any_among(sentence.around(piece, Sense.STOP), Sense.SAVE)):
        return term
    return tuple(sentence.game.saves.get(trait, trait) for trait in term)


def _narrows(mention: Mention, piece: Piece, sentence: Sentence) -> bool:
    """« Dextérité (Discrétion) », in a game where a skill's bonus holds its aptitude's."""
    if not sentence.game.takes_target or sentence.before(piece, Sense.BRACKET) is not mention.last:
        return False
    skills = sentence.definition.skills
    skill = skills.get(piece.value(Sense.TRAIT)) if Sense.TRAIT in piece else None
    return skill is not None and skill.aptitude in mention.terms[0]


def _with_another_aptitude(
    mention: Mention, piece: Piece, sentence: Sentence
) -> tuple[str, str] | None:
    """The skill and the aptitude of « Force (Intimidation) », « Intimidation avec ma Force »."""
    game, link = sentence.definition, sentence.before(piece, DETERMINERS)
    is_linked = link.among(Sense.BRACKET | Sense.AGENT)
    if not (game.levels and Sense.TRAIT in piece and is_linked) or mention.verb:
        return None
    if sentence.before(link, Sense.FILLER | Sense.PAUSE) is not mention.last:
        return None
    pair = mention.terms[0][0], piece.value(Sense.TRAIT)
    skill, aptitude = pair[::-1] if pair[0] in game.aptitudes else pair
    has_its_own = skill in game.skills and game.skills[skill].aptitude
    return (skill, aptitude) if has_its_own and aptitude in game.aptitudes else None


def _summable(term: tuple[str, ...], sentence: Sentence) -> bool:
    game = sentence.game
    aptitudes_add_up = not game.takes_target and any(trait in game.aptitudes for trait in term)
    return game.sums_traits or aptitudes_add_up


def _adds_to(mention: Mention, piece: Piece, term: tuple[str, ...], sentence: Sentence) -> bool:
    if len(mention.terms) > 1 or mention.verb or Sense.TRAIT not in piece:
        return False
    links = Sense.SUM | Sense.AND | Sense.TOWARD | Sense.OF | DETERMINERS
    if Sense.SUM in sentence.before(piece, DETERMINERS):
        links |= Sense.PAUSE
    if sentence.game.takes_target:
        links = (links - {Sense.AND}) | Sense.BRACKET
    return (
        _summable(mention.terms[0], sentence)
        and _summable(term, sentence)
        and sentence.before(piece, links) is mention.last
    )


def _complete(mention: Mention, sentence: Sentence) -> None:
    """Take in a field, a free second term, a multiplier or a half, then weigh the mention."""
    following = sentence.after(mention.last)
    unknown = sentence.after(following)
    if Sense.WORD in unknown and len(mention.terms) == 1:
        skill = mention.terms[0][0]
        if skill in sentence.game.field_skills and sentence.words(following) in ":(":
            field, mention.last = free_name(unknown, sentence)
            mention.terms = ((with_field(skill, field),),)
        elif Sense.SUM in following and sentence.game.free_traits:
            name, mention.last = free_name(unknown, sentence)
            abbreviated = sentence.lexicon.abbreviated([fold(name)])
            mention.terms = (*mention.terms, abbreviated or (name,))
    elif Sense.WORD in following and _has_fields(mention, sentence):
        # « Pilotage aérien » may name another field than the sheet's.
        skill = mention.terms[0][0]
        mention.terms = ((skill, with_field(skill, sentence.words(following).capitalize())),)
    leading = sentence.before(mention.first, PADDING | Sense.OF | _OWNER)
    trailing = sentence.after(mention.last, PADDING | Sense.OF | Sense.CHARACTER | Sense.PAUSE)
    multiplies = any(trait in sentence.game.aptitudes for trait in mention.terms[0])
    for neighbour in (leading, trailing):
        # « Perception x2 » multiplies a skill; « Perception deux fois » does not.
        written = neighbour is following and sentence.words(neighbour)[-1:].isdigit()
        if Sense.TIMES in neighbour and (multiplies or written):
            mention.times = neighbour.number
        halves = Sense.HALF in neighbour or (Sense.DIVIDE in neighbour and neighbour.number == 2)
        mention.halved |= halves
    mention.cues = tuple(_cues(mention, sentence))
    mention.strength = sum(_STRENGTHS[cue] for cue in mention.cues)


def _has_fields(mention: Mention, sentence: Sentence) -> bool:
    fielded = (split_field(trait) for trait in sentence.context.roster.traits)
    return any(field and mention.terms == ((skill,),) for skill, field in fielded)


def _cues(mention: Mention, sentence: Sentence) -> list[str]:
    first, last = mention.first, mention.last
    previous, following = sentence.before(first), sentence.after(last)
    leader = sentence.before(first, _WITHIN_ANNOUNCEMENT | MODIFYING | Sense.ME)
    announced = leader.among(_ANNOUNCING) or (Sense.ROLL in following and not mention.verb)
    opens = sentence.before(first, Sense.FILLER | Sense.HALF).among(_OPENING)
    closes = following.among(Sense.FILLER | Sense.GLUE) or sentence.after(
        last, Sense.OF | Sense.ARTICLE
    ).among(_CLOSING)
    computed = mention.times > 1 or mention.halved or len(mention.terms) > 1
    return cues_that_hold(
        announced=announced,
        after_an_order=Sense.ORDER in leader or Sense.INSTEAD in following,
        before_a_detail=computed or sentence.after(last, _BEFORE_DETAIL).among(DETAILS),
        set_apart=opens and closes,
        capital=sentence.words(first)[0].isupper() and Sense.STOP not in previous,
        owned=previous.among(Sense.MY | Sense.YOUR | Sense.THEIR | Sense.IN),
        on_a_sheet=any(trait in sentence.context.roster.traits for trait in mention.terms[0]),
        unlisted=mention.free,
        guessed=first.guessed,
        in_a_story=not announced and any_among(sentence.around(first), Sense.WORD),
        has_a_complement=Sense.WORD in sentence.after(last, DETERMINERS | Sense.OF),
        is_an_object=Sense.ARTICLE in previous
        and sentence.before(previous).among(Sense.VERB | Sense.WORD),
        is_a_belonging=_is_a_belonging(mention, sentence),
        verb=mention.verb,
    )


def _is_a_belonging(mention: Mention, sentence: Sentence) -> bool:
    """« Je ramasse le fusil de Kader » tells of a thing, and not of Kader's skill."""
    article, link = sentence.before(mention.first), sentence.after(mention.last)
    is_owned = Sense.OF in link and Sense.CHARACTER in sentence.after(link, DETERMINERS)
    if not (is_owned and Sense.ARTICLE in article and sentence.words(mention.first).islower()):
        return False
    lead = list(sentence.leftward(article))
    is_tested = any_among(lead, _ANNOUNCING | Sense.VERSUS | Sense.DECLARED)
    is_asked_for = sentence.before(article).among(Sense.ORDER | Sense.WISH | Sense.FOR | Sense.AND)
    return any_among(lead[1:], Sense.I | Sense.CHARACTER) and not (is_tested or is_asked_for)


def _unlisted(sentence: Sentence, listed: list[Mention]) -> list[Mention]:
    """Abbreviations and, right after « jet de », traits that are in no list."""
    clear = [mention for mention in listed if mention.strength >= CLEAR]
    if clear and Sense.VERSUS not in sentence:
        return []
    found: list[Mention] = []
    taken = {index for m in listed for index in range(m.first.index, m.last.index + 1)}
    for piece in sentence.select(Sense.WORD | Sense.FALL):
        if piece.index in taken:
            continue
        mention = _abbreviation(piece, sentence) or (None if clear else _free(piece, sentence))
        if mention:
            _complete(mention, sentence)
            if mention.free or mention.strength > CLEAR:
                found.append(mention)
                taken.update(range(piece.index, mention.last.index + 1))
    return found


def _abbreviation(piece: Piece, sentence: Sentence) -> Mention | None:
    second = sentence.after(piece, Sense.TOWARD | Sense.OF)
    for pieces in ([piece, second], [piece]):
        words = [fold(sentence.words(each)) for each in pieces]
        long_enough = all(len(word) >= _SHORTEST_ABBREVIATION for word in words)
        if long_enough and (traits := sentence.lexicon.abbreviated(words)):
            return Mention(piece, pieces[-1], (traits,))
    return None


def _free(piece: Piece, sentence: Sentence) -> Mention | None:
    if Sense.WORD not in piece or not sentence.words(piece).isalpha():
        return None
    previous = sentence.before(piece)
    name, last = free_name(piece, sentence)
    announced = Sense.SLASH in previous or (
        previous.among(Sense.OF | Sense.IN)
        and Sense.ROLL in sentence.before(previous, Sense.SECRET)
    )
    detail = sentence.after(last, Sense.TOWARD)
    scored = (
        previous is EDGE
        and last is piece
        and sentence.is_plain(but_for=1)
        and detail.among(Sense.NUMBER | Sense.SCORE | Sense.SUM)
    )
    return Mention(piece, last, ((name,),), free=True) if announced or scored else None
