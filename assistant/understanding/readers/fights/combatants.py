"""Who attacks whom."""

from enum import Enum, auto
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from assistant.requests.base import Who
from assistant.requests.rolls import Attack
from assistant.understanding.clauses.people import Party, is_npc, names_in, parties
from assistant.understanding.lexicon.senses import DETERMINERS, SPEAKER, SUBJECTS, UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.fights.repeats import attack_referred_to, times_said
from assistant.understanding.readers.fights.special_weapons import named_weapons

_OWNED_BY_THE_ATTACKER = Sense.ATTACK | Sense.WEAPON | Sense.ROLL | Sense.SITUATION | Sense.TRAIT
_BEFORE_A_SUBJECT = (Sense.PAUSE | Sense.AND | Sense.FILLER | Sense.SO) | (
    Sense.RELATIVE | Sense.BE | Sense.REPAIR | Sense.SAME
)
_BEFORE_A_VERB = Sense.GLUE | Sense.FILLER | Sense.ADDITION
_ANOTHER_ACTION = UNKNOWN | SUBJECTS | Sense.CHARACTER | Sense.WEAPON | Sense.FALL | Sense.ORDER


class _Link(Enum):
    """How a name is tied to the rest of the sentence."""

    NONE = auto()
    AIMED_AT = auto()  # « Sur le garde », « dans le dos du garde ».
    AGENT = auto()  # « Par le garde », « rafale du garde ».
    BYSTANDER = auto()  # « Derrière le garde », « Kader m'aide », « le garde a fait 12 ».


class Combatants(Struct):
    """None is the speaker or, as a target, someone who is yet to be named."""

    attackers: tuple[Who, ...]
    targets: tuple[Who, ...]
    cue: str  # How the targets were found.


def combatants(cue: Piece, sentence: Sentence) -> Combatants:
    clause = sentence.around(cue)
    named = (it for it in parties(sentence) if Sense.EVERYONE not in it.first or it.first in clause)
    links = [(party, _link(party, sentence)) for party in named]
    part = sentence.around(cue, Sense.STOP)
    near = [(party, link) for party, link in links if party.first in part]
    later = [(party, link) for party, link in near if party.first.index > cue.index]
    agent = next((party for party, link in near if link is _Link.AGENT), None)
    if sentence.context.speaker and Sense.I in sentence.before(cue, _BEFORE_A_VERB | Sense.THEY):
        agent = None  # « Je tire avec le fusil de Kader ».
    subject = None if agent else _subject(cue, links, sentence)
    aimed = [party for party, link in later if link is _Link.AIMED_AT]
    bare = [party for party, link in later if link is _Link.NONE]
    if bare and aimed and subject is None and agent is None and _is_made_to(cue, sentence):
        agent = bare.pop(0)  # « Fais tirer Kader sur le drone ».
    attacking = agent or subject
    attackers = attacking.names if attacking else (_understood(sentence),)
    direct = [party for party in bare if sentence.before(party.first, DETERMINERS) is cue]
    for found, how in ((direct, "object"), (aimed, "aimed at"), (bare, "named after")):
        if found and found[0].names != attackers:
            also = [party for party in aimed if _is_one_more(party, found[0], sentence)]
            return Combatants(attackers, names_in([found[0], *also]), how)
    return Combatants(attackers, *_recalled(cue, attackers, links, sentence))


def exchanges(sentence: Sentence) -> list[Sentence]:
    """The parts that each tell of someone's own attack, if there are several."""
    cuts, sentence = [], _with_verbs_repeated(sentence)
    for earlier, verb in pairwise(sentence.find(Sense.ATTACK)):
        subject = sentence.before(verb, _BEFORE_A_VERB)
        link = sentence.before(subject, DETERMINERS)
        has_a_target = any_among(sentence.pieces[earlier.index : link.index], Sense.CHARACTER)
        if Sense.CHARACTER in subject and link.among(_BEFORE_A_SUBJECT) and has_a_target:
            cuts.append(link.index)
    edges = [-1, *cuts, len(sentence.pieces)] if cuts else []
    return [sentence.of(sentence.pieces[start + 1 : end]) for start, end in pairwise(edges)]


def _with_verbs_repeated(sentence: Sentence) -> Sentence:
    """In « le garde tire sur Nyx et le drone sur Kader », the second « sur » is « tire sur »."""
    verbs, links = sentence.find(Sense.ATTACK), pieces_of(said(sentence, "aimed_at"))
    elided = [
        link
        for link in links
        if verbs and verbs[0].index < link.index and _joins_another_pair(link, sentence)
    ]
    if not elided:
        return sentence
    return sentence.of(
        replace(it, senses=verbs[0].senses) if it in elided else it for it in sentence.pieces
    )


def _joins_another_pair(link: Piece, sentence: Sentence) -> bool:
    """It stands between two names of opposite sides, the first of which opens a clause."""
    subject, target = sentence.before(link), sentence.after(link, DETERMINERS)
    if Sense.CHARACTER not in subject or Sense.CHARACTER not in target:
        return False
    sides = {sentence.context.is_npc(it.value(Sense.CHARACTER)) for it in (subject, target)}
    opens = sentence.before(subject, DETERMINERS).among(Sense.AND | Sense.PAUSE)
    return opens and len(sides) == 2 and not link.among(Sense.ADDRESSEE | Sense.ATTACK)


def _link(party: Party, sentence: Sentence) -> _Link:
    link = sentence.before(party.first, DETERMINERS)
    verb = sentence.after(party.last)
    attacks = Sense.ATTACK in verb or verb in times_said(sentence)[1]
    if verb.among(Sense.DECLARED | Sense.HELPS) and not attacks:
        return _Link.BYSTANDER
    if link in pieces_of(said(sentence, "by")):
        return _Link.AGENT
    if link in pieces_of(said(sentence, "aimed_at")) or Sense.AIM in link:
        return _Link.AIMED_AT
    if Sense.OF in link:
        owned = sentence.before(link, Sense.FILLER)
        if Sense.TRAIT in owned and Sense.VERSUS in sentence.before(owned, DETERMINERS):
            return _Link.AIMED_AT  # « Contre l'Esquive de Kader ».
        aims = sentence.after(party.last) in pieces_of(said(sentence, "aimed_at"))
        aims &= Sense.CHARACTER in sentence.after(sentence.after(party.last), DETERMINERS)
        return _Link.AGENT if aims or owned.among(_OWNED_BY_THE_ATTACKER) else _Link.AIMED_AT
    is_a_preposition = link.among(Sense.TOWARD | Sense.FOR | Sense.HELPED_BY)
    return _Link.BYSTANDER if is_a_preposition and Sense.SAME not in link else _Link.NONE


def _subject(cue: Piece, links: list[tuple[Party, _Link]], sentence: Sentence) -> Party | None:
    """The nearest who stands as a subject before the cue. A player mostly speaks of their own."""
    context = sentence.context
    plays = context.speaker is not None and not context.game_master
    named = {party.last: party for party, link in links if link is _Link.NONE}
    clause = list(sentence.leftward(cue))
    recalled = any_among(clause, Sense.THEY) and not any_among(clause, Sense.I)
    objects = []
    for piece in reversed(sentence.pieces[: cue.index]):
        is_called = piece.index == cue.index - len(clause) - 2 and piece in named
        is_close = piece in clause or (is_called and not is_npc(named[piece], sentence))
        if Sense.I in piece and context.speaker and not (recalled and not is_close):
            return Party(piece, piece, (None,))
        party = named.get(piece)
        if party is None or (
            plays and not (is_close or recalled or context.speaker in party.names)
        ):
            continue
        if sentence.before(party.first, DETERMINERS).among(_BEFORE_A_SUBJECT):
            return party
        objects.append(party)
    return next((party for party in objects if not plays or party.last in clause), None)


def _is_made_to(cue: Piece, sentence: Sentence) -> bool:
    return sentence.context.game_master or Sense.ORDER in sentence.before(cue)


def _recalled(
    cue: Piece, attackers: tuple[Who, ...], links: list[tuple[Party, _Link]], sentence: Sentence
) -> tuple[tuple[Who, ...], str]:
    """« Il me tire dessus », « le drone approche, je l'attaque », « même cible »."""
    context = sentence.context
    own = {name or context.speaker for name in attackers}
    pronoun = sentence.before(cue, _BEFORE_A_VERB)
    if pronoun.among(SPEAKER - {Sense.I}) and context.speaker and context.speaker not in own:
        return (context.speaker,), "the speaker"
    aimed = [(party, link) for party, link in links if link is _Link.AIMED_AT]
    others = [
        party
        for party, link in aimed or links
        if link is not _Link.AGENT and own.isdisjoint(party.names) and None not in party.names
    ]
    if others:
        nearest = min(others, key=lambda party: abs(party.first.index - cue.index))
        referred = pronoun.among(Sense.THEY | Sense.ARTICLE | Sense.YOU)
        return nearest.names, "recalled" if referred else "named elsewhere"
    blow = context.last_roll(next(iter(own))) if said(sentence, "strikes_back") else None
    if blow and isinstance(blow.request, Attack) and blow.request.attempts[0].who not in own:
        return (blow.request.attempts[0].who,), "the same"
    past = attack_referred_to(attackers[0], sentence)
    if past and any(it.who not in context.out_of_action for it in past.attempts[1:]):
        return tuple(attempt.who for attempt in past.attempts[1:]), "the same"
    foes = context.foes_of(attackers[0]) if attackers[0] or context.speaker else []
    return (foes[0] if len(foes) == 1 and not _aims_at_a_thing(cue, sentence) else None,), "unsaid"


def _understood(sentence: Sentence) -> Who:
    """Whom a GM means: the only one who has that weapon, or whoever attacks again."""
    context = sentence.context
    if context.speaker:
        return None
    armed = [name for name in context.fighters if named_weapons(name, sentence)]
    if len(armed) == 1 and context.is_npc(armed[0]):
        return armed[0]
    past = attack_referred_to(None, sentence)
    return past.attempts[0].who if past else None


def _is_one_more(party: Party, target: Party, sentence: Sentence) -> bool:
    """« Une fois sur Nyx et une fois sur Kader »."""
    between = sentence.between(target.last, party.first)
    return any_among(between, Sense.AND) and not any_among(between, _ANOTHER_ACTION)


def _aims_at_a_thing(cue: Piece, sentence: Sentence) -> bool:
    """« Je tire sur la serrure »."""
    links = [cue, *pieces_of(said(sentence, "aimed_at"))]
    return any(sentence.after(link, DETERMINERS).among(UNKNOWN) for link in links)
