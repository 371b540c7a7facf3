"""The characters that a sentence names, alone or together."""

from collections.abc import Iterable

from msgspec import Struct

from assistant.requests.base import Who
from assistant.requests.rolls import Trial
from assistant.understanding.lexicon.senses import (
    DETERMINERS,
    NAMING,
    NOTHING,
    PADDING,
    SIGNED,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among, once_per_sentence

BEFORE_VERB = Sense.RELATIVE | Sense.FILLER | Sense.GLUE | Sense.BE | Sense.EACH
_CIRCUMSTANCES = Sense.TOWARD | Sense.VERSUS | Sense.BECAUSE | Sense.AGENT | Sense.IN
_OWNING = Sense.MY | Sense.YOUR | Sense.THEIR | Sense.PLURAL


class Party(Struct):
    """Characters named together. None is the speaker."""

    first: Piece
    last: Piece
    names: tuple[Who, ...]
    doubt: tuple[str, ...] = ()  # The characters that one name fits.
    excepted: tuple[Who, ...] = ()  # Left out of a group, by name.
    out: tuple[Who, ...] = ()  # Left out of a group, for being out of action.


@once_per_sentence
def parties(sentence: Sentence) -> list[Party]:
    found: list[Party] = []
    excepted: set[Who] = set()
    for piece in sentence.select(NAMING | Sense.ME):
        names = _names(piece, sentence)
        if names is None or piece.denied:
            continue
        link = sentence.before(piece, Sense.ARTICLE | Sense.FOR | Sense.OF)
        if found and _repeats_its_preposition(found[-1], link, sentence):
            link = sentence.before(link)
        fits = () if Sense.ALL in piece else piece.senses.get(Sense.CHARACTER, ())
        if found and _joins(found[-1], piece, link, sentence):
            found[-1].last = piece
            found[-1].names = tuple(dict.fromkeys((*found[-1].names, *names)))
        elif not (found and Sense.EVERYONE in piece and _only_sums_up(found[-1], piece, sentence)):
            found.append(Party(piece, piece, names, fits if len(fits) > 1 else ()))
    for party in list(found):
        if Sense.EXCEPT in sentence.before(party.first, Sense.ARTICLE | Sense.FOR):
            found.remove(party)
            excepted.update(name or sentence.context.speaker for name in party.names)
    excepted.update(p.value(Sense.CHARACTER) for p in sentence.find(Sense.CHARACTER) if p.denied)
    for party in found:
        if Sense.CHARACTER not in party.first or Sense.ALL in party.first:
            party.names = tuple(name for name in party.names if name not in excepted)
            party.excepted = tuple(excepted)
        _leave_out_the_fallen(party, sentence)
    return [party for party in found if party.names]


def _leave_out_the_fallen(party: Party, sentence: Sentence) -> None:
    """Unless they are named one by one, or nobody else is left."""
    pieces = sentence.pieces[party.first.index : party.last.index + 1]
    singled_out = (p for p in pieces if Sense.CHARACTER in p and Sense.PICKED not in p)
    named = {name for piece in singled_out for name in piece.senses[Sense.CHARACTER]}
    out = sentence.context.out_of_action - named
    if standing := tuple(name for name in party.names if name not in out):
        party.names, party.out = standing, tuple(name for name in party.names if name in out)


def helpers(cue: Piece, everyone: list[Party], sentence: Sentence) -> tuple[Who, ...]:
    """The characters that a word of help names."""
    if Sense.HELPED_BY in cue:
        neighbour = sentence.after(cue, DETERMINERS)
        return next((party.names for party in everyone if party.first is neighbour), ())
    neighbour = sentence.before(cue, BEFORE_VERB)
    if sentence.words(neighbour) == ",":  # « Les deux jeunes, Nyx et Kader, m'aident ».
        neighbour = sentence.before(neighbour)
    names = next((party.names for party in everyone if party.last is neighbour), ())
    if Sense.CHARACTER in neighbour or not sentence.context.speaker:
        return names
    return tuple(name for name in names if name != sentence.context.speaker)


def helpers_named(sentence: Sentence) -> list[Piece]:
    """Their names are used, though a request holds only their number."""
    everyone = parties(sentence)
    cues = sentence.select(Sense.HELPS | Sense.HELPED_BY)
    names = {name for cue in cues for name in helpers(cue, everyone, sentence)}
    named = sentence.find(Sense.CHARACTER)
    return [p for p in named if p.value(Sense.CHARACTER) in names or is_a_reason(p, sentence)]


def is_a_reason(name: Piece, sentence: Sentence) -> bool:
    """A companion that only explains a modifier: « +10 pour ma muse », « (muse +10) »."""
    if Sense.COMPANION not in name:
        return False
    link = sentence.before(name)
    follows = link.among(Sense.BRACKET | Sense.BECAUSE) and sentence.before(link).among(SIGNED)
    return follows or (Sense.BRACKET in link and sentence.after(name).among(SIGNED))


def subject_of(piece: Piece, everyone: list[Party], sentence: Sentence) -> Party | Piece | None:
    """Who a detail is said of: a party, a pronoun, or a noun that is nobody's name."""
    named = sentence.after(piece)
    if named.among(Sense.FOR | Sense.OF):
        owner = sentence.after(named, DETERMINERS)
        if party := next((party for party in everyone if party.first is owner), None):
            return party
    pieces = list(sentence.leftward(piece))
    if pieces and Sense.RELATIVE in pieces[-1]:
        pieces += sentence.leftward(sentence.before(pieces[-1]))
    for position, earlier in enumerate(pieces):
        if earlier.among(Sense.I | Sense.YOU | Sense.THEY):
            return earlier
        if Sense.VERSUS in earlier:
            return None
        if party := next((party for party in everyone if party.last is earlier), None):
            helps = Sense.HELPS in sentence.after(earlier, Sense.RELATIVE)
            return None if helps else party
        described = all(
            each.among(PADDING | Sense.BE | Sense.RELATIVE) for each in pieces[:position]
        )
        is_a_noun = earlier.among(Sense.WORD | Sense.SCORE_WORD)  # « La cible » is a word of both.
        if is_a_noun and described and sentence.before(earlier).among(DETERMINERS):
            return earlier
    return None


def names_in(everyone: Iterable[Party]) -> tuple[Who, ...]:
    return tuple(dict.fromkeys(name for party in everyone for name in party.names))


def is_npc(party: Party, sentence: Sentence) -> bool:
    return any(role.npc and role.name in party.names for role in sentence.context.roster.cast)


def _names(piece: Piece, sentence: Sentence) -> tuple[Who, ...] | None:
    """Who a piece names. None, if it names nobody."""
    previous, following = sentence.before(piece), sentence.after(piece)
    if Sense.CHARACTER in piece:
        fits = piece.senses[Sense.CHARACTER]
        return None if Sense.THANKS in previous else fits if Sense.ALL in piece else fits[:1]
    if piece.among(NAMING):
        return None if _counts_others(piece, sentence) else _players(piece, sentence)
    if Sense.ME not in piece or following.among(Sense.HELPS | Sense.WORD | Sense.GLUE):
        return None
    with_another = (Sense.AND in previous and Sense.CHARACTER in sentence.before(previous)) or (
        Sense.AND in following and Sense.CHARACTER in sentence.after(following, DETERMINERS)
    )
    singled_out = previous.among(Sense.EXCEPT | Sense.FOR) and not is_masters_voice(sentence)
    return (None,) if with_another or singled_out else None


def sets_the_scene(name: Piece, sentence: Sentence) -> bool:
    """Whether a name only says where or why: « Face aux gardes, … », « Pour avoir tué Bob, … »."""
    lead = [piece for piece in sentence.leftward(name) if Sense.FILLER not in piece]
    is_for_them = Sense.FOR in sentence.before(name, DETERMINERS)
    has_an_order = any_among(sentence.around(name), Sense.ROLL | Sense.TRAIT | Sense.GAUGE)
    return bool(lead) and lead[-1].among(_CIRCUMSTANCES) and not (is_for_them or has_an_order)


def is_masters_voice(sentence: Sentence) -> bool:
    return sentence.context.game_master and not sentence.context.speaker


def _counts_others(piece: Piece, sentence: Sentence) -> bool:
    """« Tous ses yeux » and « l'équipe de sécurité » are not the players."""
    noun = sentence.after(piece, DETERMINERS | Sense.OF)
    clause = sentence.around(piece)
    told = (
        Sense.ALL in piece
        and any_among(clause, Sense.WORD)
        and not any_among(clause, Sense.YOU | Sense.ROLL)
    )
    sums_up = Sense.EACH in piece and _stands_for_those_named(piece, sentence)
    return (
        told
        or sums_up
        or (Sense.ALL in piece and Sense.ROLL in noun and sentence.after(piece).among(_OWNING))
        or (noun.among(Sense.WORD | Sense.GAUGE) and noun is not sentence.after(piece))
    )


def _stands_for_those_named(each: Piece, sentence: Sentence) -> bool:
    """« Nyx et Kader, chacun … » does. « Pour avoir tué le garde, chacun … » is the players."""
    named = sentence.find(Sense.CHARACTER)
    if not named or named[-1].index > each.index or sentence.has(Sense.I | Sense.ME):
        return bool(named)
    is_one = len(named) == 1 and Sense.ALL not in named[0]
    are_objects = sentence.before(named[0], DETERMINERS).among(Sense.WORD | Sense.OF)
    if all(sets_the_scene(it, sentence) and not _is_played(it, sentence) for it in named):
        return False
    is_a_subject = sentence.before(each).among(Sense.PAUSE | Sense.AND)
    return not (is_a_subject and (is_one or are_objects))


def _is_played(name: Piece, sentence: Sentence) -> bool:
    return not sentence.context.is_npc(name.value(Sense.CHARACTER))


def _players(piece: Piece, sentence: Sentence) -> tuple[Who, ...]:
    players = sentence.context.party
    if Sense.OTHERS in piece:
        named = [each.value(Sense.CHARACTER) for each in sentence.find(Sense.CHARACTER)]
        last = sentence.context.table_roll()
        done = last.request.attempts if last and isinstance(last.request, Trial) else ()
        helping = [sentence.context.speaker] if Sense.HELPS in sentence else []
        left_out: set[Who] = {*named, *helping} or {attempt.who for attempt in done}
        players = [name for name in players if name not in left_out]
    return tuple(players) or (None,)


def _repeats_its_preposition(party: Party, link: Piece, sentence: Sentence) -> bool:
    """« Au garde et à Nyx »."""
    first = sentence.before(party.first, DETERMINERS)
    return (
        Sense.TOWARD in link
        and first.among(Sense.TOWARD | Sense.AIM)
        and Sense.AND in sentence.before(link)
    )


def _joins(party: Party, piece: Piece, link: Piece, sentence: Sentence) -> bool:
    if link is party.last:
        return not sentence.after(piece).among(Sense.HELPS | Sense.DECLARED | Sense.WORD)
    listed = Sense.AND in link and Sense.PAUSE in sentence.after(piece)
    if (
        sentence.before(link, Sense.PAUSE if listed else NOTHING) is not party.last
        or Sense.STOP in link
    ):
        return False
    verb = sentence.after(piece, Sense.RELATIVE)
    owner = sentence.before(party.first, DETERMINERS).among(Sense.FOR | Sense.OF)
    if link.among(Sense.AND | Sense.SUM):
        return not (owner and verb.among(Sense.HELPS | Sense.BE | Sense.HAVE | Sense.DECLARED))
    if sentence.words(link) != ",":
        return False
    if Sense.AND in verb:
        return Sense.HELPS not in sentence.after(sentence.after(verb, DETERMINERS))
    return verb.among(Sense.PAUSE | Sense.TRAIT | Sense.YOU_ALL | Sense.ROLL)


def _only_sums_up(party: Party, piece: Piece, sentence: Sentence) -> bool:
    """« Nyx et Kader, vous faites tous … » adds nobody."""
    if is_npc(party, sentence) and sets_the_scene(party.first, sentence):
        return False
    return len(party.names) > 1 and party.last in sentence.leftward(piece, Sense.STOP)
