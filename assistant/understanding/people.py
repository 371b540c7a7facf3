"""Who rolls, who helps, and who is only the target."""

from enum import IntEnum

from msgspec import Struct

from assistant.requests.base import Who
from assistant.requests.rolls import Trial
from assistant.understanding.senses import (
    DETAILS,
    DETERMINERS,
    MODIFYING,
    NAMING,
    NOTHING,
    PADDING,
    Sense,
)
from assistant.understanding.sentence import Piece, Sentence, any_among
from assistant.understanding.traits import Mention

_BEFORE_SUBJECT = PADDING | Sense.SLASH | Sense.REPAIR | Sense.WAKE | Sense.ODDS | Sense.YES
_OPENERS = DETAILS | (
    Sense.PAUSE
    | Sense.AND
    | Sense.RELATIVE
    | Sense.VERSUS
    | Sense.OPPOSED
    | Sense.ORDER
    | Sense.WISH
    | Sense.IF
    | Sense.SECRET
)
_WITHIN_OWNERSHIP = DETAILS | PADDING | Sense.SECRET | Sense.OPPOSED | Sense.TOWARD
_BEFORE_VERB = Sense.RELATIVE | Sense.FILLER | Sense.GLUE | Sense.BE | Sense.EACH
_SECOND_PERSON = Sense.YOU | Sense.YOUR


class Tie(IntEnum):
    """How closely a character is tied to a trait."""

    HELPER = -1
    TARGET = 0  # « Sur le garde ».
    MENTIONED = 1
    NARRATED = 2  # The subject of another clause.
    CALLED = 3  # « Kader, … »
    SUBJECT = 4  # « Kader tente … »
    OWNER = 5  # « … de Kader », « … pour Kader ».


class Party(Struct):
    """Characters named together. None is the speaker."""

    first: Piece
    last: Piece
    names: tuple[Who, ...]
    doubt: tuple[str, ...] = ()  # The characters that one name fits.


def parties(sentence: Sentence) -> list[Party]:
    found: list[Party] = []
    excepted: set[Who] = set()
    for piece in sentence.select(NAMING | Sense.ME):
        names = _names(piece, sentence)
        if names is None or piece.denied:
            continue
        link = sentence.before(piece, Sense.ARTICLE | Sense.FOR | Sense.OF)
        fits = piece.senses.get(Sense.CHARACTER, ())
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
        if Sense.CHARACTER not in party.first:
            party.names = tuple(name for name in party.names if name not in excepted)
    return [party for party in found if party.names]


def helpers(cue: Piece, everyone: list[Party], sentence: Sentence) -> tuple[Who, ...]:
    """The characters that a word of help names."""
    if Sense.HELPED_BY in cue:
        neighbour = sentence.after(cue, DETERMINERS)
        return next((party.names for party in everyone if party.first is neighbour), ())
    neighbour = sentence.before(cue, _BEFORE_VERB)
    names = next((party.names for party in everyone if party.last is neighbour), ())
    if Sense.CHARACTER in neighbour or not sentence.context.speaker:
        return names
    return tuple(name for name in names if name != sentence.context.speaker)


def rollers(
    mention: Mention, everyone: list[Party], sentence: Sentence, span: range
) -> list[Party]:
    """The parties that roll a trait. None at all means that nobody is named."""
    ties = [
        (tie(party, mention, sentence), party) for party in everyone if party.first.index in span
    ]
    ties += _speaker_ties(mention, sentence, span)
    if owners := [party for each, party in ties if each is Tie.OWNER]:
        return [_in_doubt(owners[0], ties, sentence), *owners[1:]]
    ties.sort(key=lambda pair: (pair[0], -_distance(pair[1], mention)), reverse=True)
    best, party = ties[0] if ties else (Tie.HELPER, None)
    if party and best >= Tie.CALLED:
        return [party]
    if sentence.context.speaker and not sentence.context.game_master:
        return _rollers_for_a_player(best, party, sentence)
    targets = [party for each, party in ties if Tie.TARGET <= each <= Tie.MENTIONED]
    defends = any(trait in sentence.game.defences for term in mention.terms for trait in term)
    earlier = [party for party in targets if party.last.index < mention.first.index]
    if defends and earlier:
        return earlier[:1]
    if party and best is Tie.NARRATED:
        spoken_to = sentence.has(_SECOND_PERSON) and is_npc(party, sentence)
        return [] if spoken_to and not _third_person(mention, sentence) else [party]
    # « Je demande un jet de Perception à Kader. »
    asked = [party for party in targets if Sense.ADDRESSEE in sentence.before(party.first)]
    players = [party for party in earlier or asked if not is_npc(party, sentence)]
    return players if len(players) == 1 and not sentence.context.speaker else []


def tie(party: Party, mention: Mention, sentence: Sentence) -> Tie:
    previous = sentence.before(party.first, DETERMINERS)
    following = sentence.after(party.last, Sense.FILLER)
    verb = sentence.after(party.last, _BEFORE_VERB)
    if Sense.HELPS in verb or Sense.HELPED_BY in previous:
        return Tie.HELPER
    if _owns(party, mention, sentence):
        return Tie.OWNER
    if Sense.VERSUS in previous and party.first.index > mention.first.index:
        return Tie.TARGET
    clause = list(sentence.rightward(party.last))
    same_clause = mention.first in clause
    helped = Sense.HELPS in previous and previous is sentence.before(party.first, Sense.ARTICLE)
    if helped or (same_clause and previous.among(Sense.ODDS | Sense.ROLL)):
        return Tie.SUBJECT
    opener = sentence.before(party.first, _BEFORE_SUBJECT)
    if Sense.FOR in previous or (Sense.OF in previous and _announces(previous, sentence)):
        told = any_among(sentence.leftward(previous), Sense.WORD)
        return Tie.NARRATED if told else Tie.SUBJECT
    if opener.among(_OPENERS) or opener.among(Sense.ME | Sense.YOU | Sense.BE):
        if same_clause:
            return Tie.SUBJECT
        # « Kader, tu … » calls Kader, but « le garde te … » does not call the guard.
        spoken_to = Sense.YOU in following and Sense.ARTICLE not in sentence.before(party.first)
        called = spoken_to or following.among(Sense.PAUSE | Sense.ORDER | Sense.DECLARED)
        return Tie.CALLED if called or any_among(clause, Sense.ROLL) else Tie.NARRATED
    if same_clause and following.among(Sense.YOU | Sense.ORDER):
        return Tie.SUBJECT
    if previous.among(Sense.TOWARD | Sense.ATTACK | Sense.OF):
        return Tie.TARGET
    return Tie.NARRATED if previous.denied else Tie.MENTIONED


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
        if Sense.WORD in earlier and described and sentence.before(earlier).among(DETERMINERS):
            return earlier
    return None


def stranger_before(verb: Piece, sentence: Sentence) -> Piece | None:
    """The subject of a verb, if it is somebody that the table does not know."""
    subject = sentence.before(verb)
    opener = sentence.before(subject, Sense.FILLER)
    named = sentence.words(subject).istitle() and opener.among(Sense.PAUSE | Sense.AND)
    return subject if Sense.WORD in subject and (named or Sense.ARTICLE in opener) else None


def is_npc(party: Party, sentence: Sentence) -> bool:
    return any(role.npc and role.name in party.names for role in sentence.context.roster.cast)


def _names(piece: Piece, sentence: Sentence) -> tuple[Who, ...] | None:
    """Who a piece names. None, if it names nobody."""
    previous, following = sentence.before(piece), sentence.after(piece)
    if Sense.CHARACTER in piece:
        return None if Sense.THANKS in previous else (piece.value(Sense.CHARACTER),)
    if piece.among(NAMING):
        return None if _counts_others(piece, sentence) else _players(piece, sentence)
    if Sense.ME not in piece or following.among(Sense.HELPS | Sense.WORD | Sense.GLUE):
        return None
    with_another = (Sense.AND in previous and Sense.CHARACTER in sentence.before(previous)) or (
        Sense.AND in following and Sense.CHARACTER in sentence.after(following, DETERMINERS)
    )
    singled_out = previous.among(Sense.EXCEPT | Sense.FOR) and not _is_masters_voice(sentence)
    return (None,) if with_another or singled_out else None


def _is_masters_voice(sentence: Sentence) -> bool:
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
    sums_up = Sense.EACH in piece and Sense.CHARACTER in sentence
    return told or sums_up or (Sense.WORD in noun and noun is not sentence.after(piece))


def _players(piece: Piece, sentence: Sentence) -> tuple[Who, ...]:
    players = [role.name for role in sentence.context.roster.cast if not role.npc]
    if Sense.OTHERS in piece:
        named = [each.value(Sense.CHARACTER) for each in sentence.find(Sense.CHARACTER)]
        last = sentence.context.table_roll()
        done = last.request.attempts if last and isinstance(last.request, Trial) else ()
        helping = [sentence.context.speaker] if Sense.HELPS in sentence else []
        left_out: set[Who] = {*named, *helping} or {attempt.who for attempt in done}
        players = [name for name in players if name not in left_out]
    return tuple(players) or (None,)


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
    return len(party.names) > 1 and party.last in sentence.leftward(piece, Sense.STOP)


def _announces(link: Piece, sentence: Sentence) -> bool:
    """« Jet de Nyx », « chances du garde », « au tour de Kader »."""
    return sentence.before(link).among(Sense.ROLL | Sense.ODDS | Sense.YOU | Sense.FILLER)


def _owns(party: Party, mention: Mention, sentence: Sentence) -> bool:
    previous = sentence.before(party.first, DETERMINERS)
    if party.first.index < mention.first.index:
        link = sentence.after(party.last)
        return Sense.POSSESSIVE in link and mention.first in sentence.rightward(link)
    gap = sentence.between(mention.last, party.first)
    told = any_among(gap, Sense.WORD | Sense.TRAIT | Sense.VERSUS)
    if Sense.FOR in previous:
        return not told
    if Sense.OF in previous:
        return all(piece is previous or piece.among(_WITHIN_OWNERSHIP) for piece in gap)
    if Sense.AND in previous and sentence.after(party.last, Sense.TOWARD).among(MODIFYING):
        return not told  # « … pour Nyx à -10 et Kader à +10 ».
    if Sense.TOWARD in previous or not all(piece.among(_WITHIN_OWNERSHIP) for piece in gap):
        return False
    if mention.verb:
        # « Fais esquiver le garde », but « j'intimide le garde ».
        caused = Sense.ORDER in sentence.before(mention.first)
        return caused and not any_among(sentence.leftward(mention.first), Sense.I)
    return not any_among(gap, Sense.ARTICLE) or not sentence.context.speaker


def _in_doubt(owner: Party, ties: list[tuple[Tie, Party]], sentence: Sentence) -> Party:
    """« Pour Nyx, que suis-je bête, pour Solène » may be a second thought."""
    for each, other in ties:
        gap = sentence.between(owner.last, other.first)
        repeats = each is Tie.SUBJECT and Sense.FOR in sentence.before(other.first, DETERMINERS)
        if gap and repeats and not any_among(gap, DETAILS | Sense.AND | Sense.TRAIT):
            rivals = tuple(name for name in (*other.names, *owner.names) if name)
            return Party(owner.first, owner.last, owner.names, rivals)
    return owner


def _speaker_ties(mention: Mention, sentence: Sentence, span: range) -> list[tuple[Tie, Party]]:
    if _is_masters_voice(sentence):
        return []
    ties = []
    for piece in (*sentence.find(Sense.I), *sentence.find(Sense.MY)):
        clause = sentence.around(piece)
        if piece.index not in span or any_among(clause, _SECOND_PERSON):
            continue
        speaker = Party(piece, piece, (None,))
        if piece.index > mention.first.index:
            ties.append((Tie.MENTIONED, speaker))
        elif mention.first not in clause:
            ties.append((Tie.CALLED, speaker))
        else:
            ties.append((Tie.SUBJECT, speaker))
    return ties


def _rollers_for_a_player(best: Tie, party: Party | None, sentence: Sentence) -> list[Party]:
    """Another's name in a player's story rarely means that the other rolls."""
    if party is None or best is not Tie.NARRATED or is_npc(party, sentence):
        return []
    speaker = sentence.context.speaker
    if party.names == (speaker,) or sentence.has(Sense.THEY | Sense.THEIR):
        return [party]
    if sentence.has(Sense.I | Sense.ME | Sense.MY):
        return []
    doubt = tuple(name for name in (speaker, *party.names) if name)
    return [Party(party.first, party.last, party.names, doubt)]


def _third_person(mention: Mention, sentence: Sentence) -> bool:
    return any_among(sentence.around(mention.first), Sense.THEY | Sense.THEIR)


def _distance(party: Party, mention: Mention) -> int:
    return abs(party.last.index - mention.first.index)
