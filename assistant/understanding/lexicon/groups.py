"""Which of a group's numbered copies are meant: « les sbires », « le deuxième sbire », « Sbire 5 ».

A whole group is one piece, with all its names and the sense ALL. A number that the group lacks
gives a name with the sense NOBODY.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.understanding.context import Context, Role, split_number
from assistant.understanding.lexicon.senses import DETERMINERS, SIGNED, Sense
from assistant.understanding.lexicon.sentence import EDGE, Piece, Sentence
from assistant.understanding.lexicon.tokens import looks_plural
from assistant.understanding.lexicon.word_classes import classes_of

_FIGURES = Sense.NUMBER | Sense.QUANTITY
_PICKING = Sense.ALL | Sense.EACH | Sense.ORDINAL | Sense.LAST
_COUNTED = Sense.GAUGE | Sense.UNIT | Sense.DIE | Sense.OF | Sense.IN
_NOT_ONE = Sense.INDEFINITE | Sense.PLURAL
_AFTER_A_TOTAL = _COUNTED | SIGNED | Sense.PAUSE | Sense.AND | Sense.CHARACTER | Sense.VERSUS


def with_groups(sentence: Sentence) -> list[Piece]:
    pieces: list[Piece] = []
    position = 0
    while position < len(sentence.pieces):
        piece = last = sentence.pieces[position]
        if names := _described(piece, sentence):
            piece = _chosen(piece, names)
        elif piece.among(Sense.THOSE_WHO_FAILED | Sense.THOSE_WHO_PASSED):
            piece = _nobody(piece, piece, sentence)
        elif names := _in_the_fight(piece, sentence):
            piece = _naming(piece, piece, names)
        elif Sense.CHARACTER in piece:
            piece, last = _among_copies(piece, sentence)
        if Sense.PICKED in piece:
            _silence_the_count(pieces)
        pieces.append(piece)
        position = last.index + 1
    return pieces


def _silence_the_count(lead: list[Piece]) -> None:
    """In « tous les trois sbires », the words before the name have served: they become articles."""
    for position in reversed(range(len(lead))):
        word = lead[position]
        is_a_count = position == len(lead) - 1 and _is_a_bare_figure(word)
        if is_a_count or word.among(_PICKING):
            lead[position] = replace(word.meaning(Sense.ARTICLE), numbers=())
        elif Sense.PLURAL not in word:
            return


def _described(piece: Piece, sentence: Sentence) -> Sequence[str]:
    """« Les PNJ », « ceux qui ont raté », « mes deux persos », « pour les 3 »."""
    context = sentence.context
    if Sense.OWN_CHARACTERS in piece:
        return context.own
    if (count := _head_count(piece, sentence)) is not None:
        groups = (context.own, context.party) if context.speaker else (context.party,)
        return next((group for group in groups if len(group) == count), ())
    if Sense.ALL_NPCS in piece:
        return _met([role for role in context.roster.cast if role.npc])
    if piece.among(Sense.THOSE_WHO_FAILED | Sense.THOSE_WHO_PASSED):
        passed = Sense.THOSE_WHO_PASSED in piece
        return [name for name, success in context.last_results().items() if success is passed]
    return ()


def _in_the_fight(piece: Piece, sentence: Sentence) -> Sequence[str]:
    """The enemies that « la bestiole » or « le trois » may be."""
    context, article = sentence.context, sentence.before(piece, Sense.FILLER)
    if not context.fighters or Sense.ARTICLE not in article or article.among(_NOT_ONE):
        return ()
    foes = [name for name in _standing(context.fighters, context) if context.is_npc(name)]
    if _is_a_bare_figure(piece) and not sentence.after(piece).among(_COUNTED | Sense.CHARACTER):
        return [name for name in foes if split_number(name)[1] == piece.number]
    word = sentence.tokens[piece.tokens.start].word
    if Sense.WORD not in piece or "creature" not in classes_of(word, sentence.lexicon.language):
        return ()
    is_aimed_at = sentence.before(article).among(Sense.TOWARD | Sense.ATTACK | Sense.SAME)
    return [context.acting] if context.acting in foes and not is_aimed_at else foes


def _head_count(piece: Piece, sentence: Sentence) -> int | None:
    """Of « pour les 3 » and « pour les deux », where no noun and no name says of what."""
    previous = sentence.before(piece)
    if Sense.CHARACTER in sentence or sentence.after(piece).among(_COUNTED | Sense.WORD):
        return None
    if Sense.BOTH in piece and Sense.FOR in previous:
        return 2
    are_people = Sense.FOR in sentence.before(previous) or Sense.ORDER in sentence.after(piece)
    is_a_count = Sense.PLURAL in previous and _is_a_bare_figure(piece)
    return piece.number if is_a_count and are_people else None


def _among_copies(name: Piece, sentence: Sentence) -> tuple[Piece, Piece]:
    """The piece as it is meant, and the last piece that it takes in."""
    fits = name.senses[Sense.CHARACTER]
    group, number = split_number(fits[0])
    roles = sentence.lexicon.groups.get(group, ())
    numbered = {split_number(role.name)[1] or 1: role.name for role in roles}
    if number is not None and sentence.tokens[name.tokens[-1]].number == number:
        return _listed(name, name, [number], numbered, sentence)
    following = sentence.after(name)
    if _is_a_copy_number(following, numbered, name, sentence):
        return _listed(name, following, [following.number], numbered, sentence)
    members = _met(roles) if len(roles) > 1 else fits
    if (len(members) > 1 or number) and (picked := _picked(name, members, sentence)) is not None:
        if not picked:
            return _nobody(sentence.before(name), name, sentence, keeping=name), name
        return _chosen(name, picked), name
    standing = _standing(fits, sentence.context)
    return name if len(standing) == len(fits) else _naming(name, name, standing), name


def _is_a_copy_number(
    piece: Piece, numbered: dict[int, str], name: Piece, sentence: Sentence
) -> bool:
    """Not the 9 of « initiative : Garde 9 », nor that of « Garde 9 dégâts »."""
    has_copies = any(split_number(each)[1] for each in numbered.values())
    if not (has_copies and _is_a_bare_figure(piece)):
        return False
    following = sentence.after(piece)
    if following.among(Sense.GAUGE | Sense.UNIT | Sense.DIE):
        return False
    is_a_whole_name = sentence.words(name).casefold() == numbered.get(1, "").casefold()
    if is_a_whole_name or _is_plural(name, sentence):
        return piece.number in numbered or not following.among(_AFTER_A_TOTAL)
    return True


def _is_a_bare_figure(piece: Piece) -> bool:
    return piece.among(_FIGURES) and len(piece.tokens) == 1


def _listed(
    name: Piece, last: Piece, numbers: list[int], numbered: dict[int, str], sentence: Sentence
) -> tuple[Piece, Piece]:
    """« Les sbires 1, 2 et 4 », « les sbires 1 à 3 »."""
    plural = _is_plural(name, sentence)
    while True:
        link = sentence.after(last)
        following = sentence.after(link, Sense.ARTICLE)
        joins = Sense.AND in link or (plural and sentence.words(link) == ",")
        if plural and Sense.AT in link and link.number in numbered and link.number > numbers[-1]:
            numbers += [each for each in numbered if numbers[-1] < each <= link.number]
            last = link
        elif joins and _is_a_bare_figure(following) and (plural or following.number in numbered):
            if sentence.after(following).among(_COUNTED | Sense.CHARACTER):
                break
            numbers.append(following.number)
            last = following
        else:
            break
    if not all(number in numbered for number in numbers):
        return _nobody(name, last, sentence), last
    names = [numbered[number] for number in numbers]
    same = last is name and tuple(names) == name.senses[Sense.CHARACTER]
    return name if same else _naming(name, last, names, together=len(names) > 1), last


def _picked(name: Piece, members: Sequence[str], sentence: Sentence) -> Sequence[str] | None:
    """Those whom the words before a group's name pick out. None, if they pick nobody out."""
    word = sentence.before(name)
    standing = _standing(members, sentence.context)
    if Sense.ORDINAL in word:
        by_number = [each for each in members if split_number(each)[1] == word.number + 1]
        return by_number or members[word.number : word.number + 1]
    if Sense.LAST in word:
        return standing[-1:]
    plural = _is_plural(name, sentence)
    some = plural and _is_a_bare_figure(word) and not sentence.before(word).among(DETERMINERS)
    fighting = [each for each in standing if each in sentence.context.fighters]
    if plural and fighting and _means_those_who_fight(name, len(fighting), sentence):
        members = standing = fighting
    if some and word.number < len(standing):
        return standing[: word.number]
    return members if plural or Sense.EACH in word else None


def _means_those_who_fight(name: Piece, count: int, sentence: Sentence) -> bool:
    """« Les sbires tirent », or « les deux sbires » when the third has fled."""
    word = sentence.before(name)
    said = [it.number for it in sentence.tokens[word.tokens.start : word.tokens.stop]]
    is_their_number = count in said and (
        Sense.EACH in word or Sense.PLURAL in sentence.before(word)
    )
    return is_their_number or sentence.has(Sense.ATTACK | Sense.WEAPON)


def _is_plural(name: Piece, sentence: Sentence) -> bool:
    """Said aloud, only its article may show it."""
    language, article = sentence.lexicon.language, sentence.before(name)
    written, own = sentence.words(name).split()[0], name.value(Sense.CHARACTER).split()[0]
    if looks_plural(written, language) and not looks_plural(own, language):
        return True
    return article is not EDGE and Sense.PLURAL in article


def _met(roles: Sequence[Role]) -> list[str]:
    """A word for all of them leaves out those who are backstage, unless they all are."""
    return [role.name for role in [role for role in roles if not role.backstage] or roles]


def _standing(names: Sequence[str], context: Context) -> Sequence[str]:
    return [name for name in names if name not in context.out_of_action] or names


def _naming(first: Piece, last: Piece, names: Sequence[str], *, together: bool = False) -> Piece:
    senses = {Sense.CHARACTER: tuple(names)} | ({Sense.ALL: ("",)} if together else {})
    tokens = range(first.tokens.start, last.tokens.stop)
    return replace(first, senses=senses, end=last.end, tokens=tokens, numbers=())


def _chosen(piece: Piece, names: Sequence[str]) -> Piece:
    chosen = _naming(piece, piece, names, together=len(names) > 1)
    return replace(chosen, senses={**chosen.senses, Sense.PICKED: ("",)})


def _nobody(first: Piece, last: Piece, sentence: Sentence, keeping: Piece | None = None) -> Piece:
    words = sentence.words(first, last)
    piece = _naming(keeping or first, last, [words])
    return replace(piece, senses={**piece.senses, Sense.NOBODY: (words,)})
