"""Who rolls a trait, and who is only the target."""

from enum import IntEnum
from heapq import nsmallest

from assistant.understanding.clauses.people import (
    BEFORE_VERB,
    Party,
    is_a_reason,
    is_masters_voice,
    is_npc,
    parties,
)
from assistant.understanding.lexicon.senses import (
    DETAILS,
    DETERMINERS,
    MODIFYING,
    PADDING,
    SIGNED,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.rolls.traits import BELONGING, Mention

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
_SECOND_PERSON = Sense.YOU | Sense.YOUR
_NEAREST_PRONOUNS = 8


class Tie(IntEnum):
    """How closely a character is tied to a trait."""

    HELPER = -1
    TARGET = 0  # « Sur le garde ».
    MENTIONED = 1
    NARRATED = 2  # The subject of another clause.
    CALLED = 3  # « Kader, … »
    SUBJECT = 4  # « Kader tente … »
    OWNER = 5  # « … de Kader », « … pour Kader ».


def rollers(
    mention: Mention, everyone: list[Party], sentence: Sentence, span: range
) -> list[Party]:
    """The parties that roll a trait. None at all means that nobody is named."""
    ties = [
        (tie(party, mention, sentence), party) for party in everyone if party.first.index in span
    ]
    ties += _speaker_ties(mention, sentence, span)
    if owners := [party for each, party in ties if each is Tie.OWNER]:
        return _whole_group(owners[0], ties, sentence) or [
            _in_doubt(owners[0], ties, sentence),
            *owners[1:],
        ]
    ties.sort(key=lambda pair: _precedence(pair[0], pair[1], mention), reverse=True)
    best, party = ties[0] if ties else (Tie.HELPER, None)
    if party and (
        best >= Tie.CALLED or (None in party.names[-1:] and _speaks_for_several(sentence))
    ):
        return [party]
    if sentence.context.speaker and not sentence.context.game_master:
        return _rollers_for_a_player(best, party, sentence)
    targets = [party for each, party in ties if Tie.TARGET <= each <= Tie.MENTIONED]
    defends = any(trait in sentence.game.defences for term in mention.terms for trait in term)
    earlier = [party for party in targets if party.last.index < mention.first.index]
    if defends and earlier:
        return earlier[:1]
    weapons = (*sentence.game.melee, *sentence.game.ranged)
    if any(trait in weapons for term in mention.terms for trait in term):
        earlier = [p for p in earlier if not _is_aimed_at(p, sentence)]
    if party and best is Tie.NARRATED:
        spoken_to = sentence.has(_SECOND_PERSON) and is_npc(party, sentence)
        return [] if spoken_to and not _third_person(mention, sentence) else [party]
    # « Je demande un jet de Perception à Kader. »
    asked = [party for party in targets if Sense.ADDRESSEE in sentence.before(party.first)]
    players = [party for party in earlier or asked if not is_npc(party, sentence)]
    return players if len(players) == 1 and not sentence.context.speaker else []


def _is_aimed_at(party: Party, sentence: Sentence) -> bool:
    link = sentence.before(party.first, DETERMINERS)
    return Sense.ATTACK in link or (Sense.TOWARD in link and Sense.ADDRESSEE not in link)


def tie(party: Party, mention: Mention, sentence: Sentence) -> Tie:
    previous = sentence.before(party.first, DETERMINERS)
    following = sentence.after(party.last, Sense.FILLER)
    verb = sentence.after(party.last, BEFORE_VERB)
    if Sense.HELPS in verb or Sense.HELPED_BY in previous or is_a_reason(party.first, sentence):
        return Tie.HELPER
    is_asked = Sense.COMPANION in party.first and Sense.ADDRESSEE in previous  # It acts on request.
    if is_asked or _owns(party, mention, sentence):
        return Tie.OWNER
    if Sense.VERSUS in previous and party.first.index > mention.first.index:
        return Tie.TARGET
    clause = list(sentence.rightward(party.last))
    same_clause = mention.first in clause
    helped = Sense.HELPS in previous and previous is sentence.before(party.first, Sense.ARTICLE)
    # « Quelles chances a Nyx ? »
    inverted = Sense.HAVE in previous and Sense.ODDS in sentence.before(previous)
    if helped or (same_clause and (inverted or previous.among(Sense.ODDS | Sense.ROLL))):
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
    if Sense.ADDRESSEE in previous and Sense.CAUSATIVE in sentence:
        return not told
    if Sense.OF in previous and BELONGING in mention.cues:
        return False
    if Sense.OF in previous:
        return all(piece is previous or piece.among(_WITHIN_OWNERSHIP) for piece in gap)
    share = sentence.after(party.last, Sense.TOWARD)
    listed = Sense.PAUSE in previous and share.among(SIGNED) and len(sentence.select(SIGNED)) > 1
    if listed or (Sense.AND in previous and share.among(MODIFYING)):
        return not told  # « … pour Nyx à -10 et Kader à +10 ».
    if Sense.TOWARD in previous or not all(piece.among(_WITHIN_OWNERSHIP) for piece in gap):
        return False
    if mention.verb:
        # « Fais esquiver le garde », but « j'intimide le garde ».
        caused = Sense.ORDER in sentence.before(mention.first)
        return caused and not any_among(sentence.leftward(mention.first), Sense.I)
    return not any_among(gap, Sense.ARTICLE) or not sentence.context.speaker


def _whole_group(owner: Party, ties: list[tuple[Tie, Party]], sentence: Sentence) -> list[Party]:
    """« Tout le monde, Perception, Nyx à +10 et Kader à -20 » only shares the modifiers out."""
    if not sentence.before(owner.first, DETERMINERS).among(Sense.AND | Sense.PAUSE):
        return []
    called = (party for each, party in ties if each >= Tie.CALLED)
    return [party for party in called if set(owner.names) < set(party.names)][:1]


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
    if is_masters_voice(sentence):
        return []
    ties = []
    pronouns = (*sentence.find(Sense.I), *sentence.find(Sense.MY))
    for piece in nsmallest(
        _NEAREST_PRONOUNS, pronouns, lambda p: abs(p.index - mention.first.index)
    ):
        clause = sentence.around(piece)
        if piece.index not in span or any_among(clause, _SECOND_PERSON):
            continue
        if (Sense.IMPERSONAL in piece or Sense.MY in piece) and _speaks_for_several(sentence):
            continue
        speaker = Party(piece, piece, (None,))
        if piece.index > mention.first.index:
            ties.append((Tie.MENTIONED, speaker))
        elif mention.first not in clause:
            ties.append((Tie.CALLED, speaker))
        else:
            ties.append((Tie.SUBJECT, speaker))
    return ties


def _speaks_for_several(sentence: Sentence) -> bool:
    """« Kader et moi, on lance chacun notre Perception »."""
    return Sense.EACH in sentence and any(
        len(party.names) > 1 and None in party.names for party in parties(sentence)
    )


def _rollers_for_a_player(best: Tie, party: Party | None, sentence: Sentence) -> list[Party]:
    """Another's name in a player's story rarely means that the other rolls."""
    if party is None or best is not Tie.NARRATED or is_npc(party, sentence):
        return []
    if sentence.before(party.first).among(Sense.RELATIVE | Sense.BECAUSE):
        return []  # « … vu ce que Kader vient de dire ».
    speaker = sentence.context.speaker
    if {*party.names} <= {speaker, *sentence.context.own} or sentence.has(Sense.THEY | Sense.THEIR):
        return [party]
    if sentence.has(Sense.I | Sense.ME | Sense.MY):
        return []
    doubt = tuple(name for name in (speaker, *party.names) if name)
    return [Party(party.first, party.last, party.names, doubt)]


def _third_person(mention: Mention, sentence: Sentence) -> bool:
    return any_among(sentence.around(mention.first), Sense.THEY | Sense.THEIR)


def _precedence(closeness: Tie, party: Party, mention: Mention) -> tuple[Tie, bool, int]:
    """Of two in a story, the one whose deed leads up to the roll. Otherwise, the nearest."""
    leads_up = closeness is Tie.NARRATED and party.last.index < mention.first.index
    return closeness, leads_up, -abs(party.last.index - mention.first.index)
